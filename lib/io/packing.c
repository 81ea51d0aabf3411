#include "io/packing.h"

#include "base/compiler.h"

enum tdi_packing tdi_packing_of(struct tdi_text head)
{
    static const struct {
        size_t offset;
        struct tdi_text magic;
        enum tdi_packing packing;
    } signs[] = {
        {0, TDI_LITERAL("PK\3\4"), TDI_ZIP},
        {0, TDI_LITERAL("PK\5\6"), TDI_ZIP}, /* empty */
        {0, TDI_LITERAL("\x1F\x8B"), TDI_GZIP},
        {0, TDI_LITERAL("\x28\xB5\x2F\xFD"), TDI_ZSTD},
        {0, TDI_LITERAL("\x50\x2A\x4D\x18"), TDI_ZSTD}, /* from pzstd */
        {0, TDI_LITERAL("\3757zXZ\0"), TDI_XZ},
        {4, TDI_LITERAL("1AY&SY"), TDI_BZIP2},
        {4, TDI_LITERAL("\027rE8P\x90"), TDI_BZIP2}, /* empty */
        {257, TDI_LITERAL("ustar\0"), TDI_TAR},
        {257, TDI_LITERAL("ustar  \0"), TDI_TAR},
    };

    for (size_t i = 0; i < TDI_COUNT(signs); i++)
        if (head.size >= signs[i].offset + signs[i].magic.size &&
            memcmp(head.data + signs[i].offset, signs[i].magic.data, signs[i].magic.size) == 0)
            return signs[i].packing;
    return TDI_NOT_PACKED;
}
