/* The library reads a file this many bytes at a time. Tests put things on that edge. */
#ifndef WINDOW_H
#define WINDOW_H

#define WINDOW_SIZE ((size_t)60 * 1024)

#endif
