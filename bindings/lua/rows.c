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
    bool is_text;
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

static bool fill(struct column *column, const struct tdl_object *source, size_t offset,
                 size_t count)
{
    const void *rows = source->pointer;
    testodelta_field field = column->field;

    if (source->class == &tdl_run_class)
        return (column->is_text
                    ? testodelta_run_get_text_column(rows, field, offset, count, column->texts,
                                                     NULL)
                    : testodelta_run_get_number_column(rows, field, offset, count, column->numbers,
                                                       NULL)) == TESTODELTA_OK;
    return (column->is_text
                ? testodelta_case_diff_get_text_column(rows, column->side, field, offset, count,
                                                       column->texts, NULL)
                : testodelta_case_diff_get_number_column(rows, column->side, field, offset, count,
                                                         column->numbers, NULL)) == TESTODELTA_OK;
}

static void push_number_cell(lua_State *L, testodelta_field field, double value)
{
    if (isnan(value))
        lua_pushnil(L);
    else if (field == TESTODELTA_FIELD_STATUS)
        lua_pushstring(L, tdl_case_status_enum.name_of((int)value));
    else if (field == TESTODELTA_FIELD_KIND)
        lua_pushstring(L, tdl_change_kind_enum.name_of((int)value));
    else if (field == TESTODELTA_FIELD_FLAKY)
        lua_pushboolean(L, value != 0);
    else
        tdl_push_number(L, value);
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
    /* This cannot fail: the columns were tried, and the rows are in range. */
    for (int i = 0; slot == 0 && i < walk->column_count; i++)
        fill(&walk->columns[i], source, row, rest < PAGE_ROWS ? rest : PAGE_ROWS);
    walk->next_row = row + 1;
    lua_pushinteger(L, (lua_Integer)walk->next_row);
    for (int i = 0; i < walk->column_count; i++) {
        const struct column *column = &walk->columns[i];

        if (column->is_text) {
            tdl_require_open(L, source);
            tdl_push_text(L, source, column->texts[slot]);
        } else {
            push_number_cell(L, column->field, column->numbers[slot]);
        }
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

/* The library tells which fields are columns, and of what type, when asked for no rows. */
static void choose_column(struct tdl_call *call, int index, struct column *column)
{
    const char *name = tdl_text_at(call, index, "a column");

    column->side = call->class == &tdl_run_class ? TESTODELTA_SIDE_LATEST : take_side(&name);
    column->field = (testodelta_field)tdl_enum_find(&tdl_field_enum, name);
    column->is_text = true;
    if (fill(column, call->self, 0, 0))
        return;
    column->is_text = false;
    if (!fill(column, call->self, 0, 0))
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
