/* Walking cases or changes without an object for each: an iterator over pages of columns. */
#include <string.h>

#include "arguments.h"
#include "fields.h"

enum {
    PAGE_ROWS = 64
};

struct column {
    testodelta_side side;
    testodelta_field field;
    testodelta_value_type type;
    union {
        const char *texts[PAGE_ROWS];
        double numbers[PAGE_ROWS];
    };
};

struct walk {
    size_t next_row;
    size_t row_count;
    int column_count;
    struct column columns[];
};

static bool holds_texts(const struct column *column)
{
    return column->type == TESTODELTA_VALUE_TEXT || column->type == TESTODELTA_VALUE_LIST;
}

/* This cannot fail: the field is readable, and the rows are in range. */
static void fill(struct column *column, const struct tdl_object *source, size_t offset,
                 size_t count)
{
    const void *rows = source->pointer;
    testodelta_field field = column->field;
    bool is_run = source->class == &tdl_run_class;

    if (is_run && holds_texts(column))
        testodelta_run_get_text_column(rows, field, offset, count, column->texts, NULL);
    else if (is_run)
        testodelta_run_get_number_column(rows, field, offset, count, column->numbers, NULL);
    else if (holds_texts(column))
        testodelta_case_diff_get_text_column(rows, column->side, field, offset, count,
                                             column->texts, NULL);
    else
        testodelta_case_diff_get_number_column(rows, column->side, field, offset, count,
                                               column->numbers, NULL);
}

static void push_cell(lua_State *L, const struct tdl_object *source, const struct column *column,
                      size_t slot)
{
    if (column->type == TESTODELTA_VALUE_TEXT)
        tdl_push_text(L, source, column->texts[slot]);
    else if (column->type == TESTODELTA_VALUE_LIST)
        tdl_push_lines(L, source, column->texts[slot]);
    else if (isnan(column->numbers[slot]))
        lua_pushnil(L);
    else if (column->type == TESTODELTA_VALUE_FLAG)
        lua_pushboolean(L, column->numbers[slot] != 0);
    else if (column->field == TESTODELTA_FIELD_STATUS)
        lua_pushstring(L, tdl_case_status_enum.name_of((int)column->numbers[slot]));
    else if (column->field == TESTODELTA_FIELD_KIND)
        lua_pushstring(L, tdl_change_kind_enum.name_of((int)column->numbers[slot]));
    else
        tdl_push_number(L, column->numbers[slot]);
}

/* Its upvalues are the run or case diff, and the walk. */
static int next_row(lua_State *L)
{
    const struct tdl_object *source = lua_touserdata(L, lua_upvalueindex(1));
    struct walk *walk = lua_touserdata(L, lua_upvalueindex(2));
    size_t row = walk->next_row;
    size_t rest = walk->row_count - row;
    size_t slot = row % PAGE_ROWS;

    luaL_checkstack(L, walk->column_count + LUA_MINSTACK / 2, "too many columns");
    tdl_require_open(L, source);
    if (rest == 0)
        return 0;
    if (slot == 0) {
        for (int i = 0; i < walk->column_count; i++)
            fill(&walk->columns[i], source, row, rest < PAGE_ROWS ? rest : PAGE_ROWS);
    }
    walk->next_row = row + 1;
    lua_pushinteger(L, (lua_Integer)walk->next_row);
    for (int i = 0; i < walk->column_count; i++) {
        tdl_require_open(L, source);
        push_cell(L, source, &walk->columns[i], slot);
    }
    return 1 + walk->column_count;
}

/* Takes the side off a name such as "baseline_status". */
static testodelta_side take_side(const char **name)
{
    const char *side;

    for (int value = 0; (side = tdl_side_enum.name_of(value)); value++) {
        if (strncmp(*name, side, strlen(side)) == 0 && (*name)[strlen(side)] == '_') {
            *name += strlen(side) + 1;
            return (testodelta_side)value;
        }
    }
    return TESTODELTA_SIDE_LATEST;
}

static void choose_column(struct tdl_call *call, int index, struct column *column)
{
    const char *name = tdl_text_at(call, index, "a column");
    bool is_run = call->class == &tdl_run_class;

    column->side = is_run ? TESTODELTA_SIDE_LATEST : take_side(&name);
    column->field = (testodelta_field)tdl_enum_find(&tdl_field_enum, name);
    column->type = testodelta_field_get_type(column->field);
    if (column->field == TESTODELTA_FIELD_KIND && !is_run)
        return;
    if (!testodelta_field_is_readable(column->field))
        tdl_raise(call, "unknown column '%s'", lua_tostring(call->L, index));
}

int tdl_rows(struct tdl_call *call)
{
    lua_State *L = call->L;
    int count = call->argument_count - 1;
    struct walk *walk;

    lua_pushvalue(L, 1);
    walk = lua_newuserdata(L, sizeof *walk + (size_t)count * sizeof *walk->columns);
    walk->next_row = 0;
    walk->row_count = call->class->length(call->self);
    walk->column_count = count;
    for (int i = 0; i < count; i++)
        choose_column(call, i + 2, &walk->columns[i]);
    lua_pushcclosure(L, next_row, 2);
    return 1;
}
