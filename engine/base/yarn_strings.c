#include "base/yarn_strings.h"

#include "base/path.h"
#include "base/text.h"

enum { CSV_ID, CSV_TEXT, CSV_LANGUAGE, CSV_LINE_NUMBER, CSV_COLUMNS };
enum { MOST_ROWS_ABOVE_HEADER = 10 };

typedef struct {
    HsCatalog *catalog;
    HsSource *source;
    HsProblems *problems;
    const char *at;
    char separator;
    const char *fault; // Why the last cell could not be read. `at` is then the place.
    HsBuffer cell;
    uint32_t columns[CSV_COLUMNS]; // Where each is in a row, or HS_NONE.
    uint32_t width;                // Of the header.
} CsvReader;

// ---- Cells ----

static bool ends_cell(const CsvReader *reader, char c)
{
    return c == reader->separator || c == '\n' || c == '\0';
}

static void skip_cell_spaces(CsvReader *reader)
{
    while (!ends_cell(reader, *reader->at) && strchr(" \t\r", *reader->at) != NULL) {
        reader->at++;
    }
}

static void read_quoted_cell(CsvReader *reader)
{
    const char *quote = reader->at++;
    for (; *reader->at != '\0' && (*reader->at != '"' || reader->at[1] == '"'); reader->at++) {
        hs_buffer_add(&reader->cell, reader->at, *reader->at != '\r');
        reader->at += *reader->at == '"';
    }
    bool closed = *reader->at == '"';
    reader->at += closed;
    skip_cell_spaces(reader);
    if (!closed || !ends_cell(reader, *reader->at)) {
        reader->at = quote;
        reader->fault = "the quote that opens this cell is not closed at its end; inside a quoted "
                        "cell, write a quote twice";
    }
}

// Leaves the cell in `cell`, without spaces around it. Returns whether its row has another.
static bool read_cell(CsvReader *reader)
{
    HsBuffer *cell = &reader->cell;
    hs_buffer_cut(cell, 0);
    skip_cell_spaces(reader);
    if (*reader->at == '"') {
        read_quoted_cell(reader);
    }
    if (reader->fault != NULL) {
        return false;
    }
    for (; !ends_cell(reader, *reader->at); reader->at++) {
        hs_buffer_char(cell, *reader->at);
    }
    while (cell->length > 0 && strchr(" \t\r", cell->text[cell->length - 1]) != NULL) {
        hs_buffer_cut(cell, cell->length - 1);
    }
    char end = *reader->at;
    reader->at += end != '\0';
    return end == reader->separator;
}

static const char *cell_text(const CsvReader *reader)
{
    const char *text = hs_buffer_text(&reader->cell);
    return text + strspn(text, " \t");
}

// ---- The header ----

static bool read_csv_header(CsvReader *reader)
{
    static const char *const names[CSV_COLUMNS] = {"id", "text", "language", "lineNumber"};
    memset(reader->columns, 0xFF, sizeof reader->columns);
    reader->width = 0;
    for (bool more = true; more; reader->width++) {
        more = read_cell(reader);
        for (size_t i = 0; i < CSV_COLUMNS; i++) {
            if (reader->columns[i] == HS_NONE && hs_same_word(cell_text(reader), names[i])) {
                reader->columns[i] = reader->width;
            }
        }
    }
    return reader->fault == NULL && reader->columns[CSV_ID] != HS_NONE &&
           reader->columns[CSV_TEXT] != HS_NONE;
}

// The header tells the separator: a spreadsheet's depends on its language.
static bool find_csv_header(CsvReader *reader)
{
    const char *line = reader->source->text;
    for (int row = 0; row <= MOST_ROWS_ABOVE_HEADER && *line != '\0'; row++) {
        for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
            reader->at = line;
            reader->separator = *separator;
            reader->fault = NULL;
            if (read_csv_header(reader)) {
                return true;
            }
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return false;
}

// ---- Rows ----

static bool csv_problem(CsvReader *reader, HsSeverity severity, const char *at, const char *cause)
{
    hs_source_report(reader->source, reader->problems, severity,
                     (size_t)(at - reader->source->text), "%s", cause);
    return severity == HS_WARNING;
}

// Fills `cells` with the row's, or NULL where it has none.
static bool read_csv_row(CsvReader *reader, const char *cells[CSV_COLUMNS])
{
    const char *start = reader->at;
    bool spills = false;
    uint32_t count = 0;
    for (bool more = true; more; count++) {
        more = read_cell(reader);
        spills |= count >= reader->width && reader->cell.length > 0;
        for (size_t i = 0; i < CSV_COLUMNS; i++) {
            if (reader->columns[i] == count) {
                for (char *at = reader->cell.text; i == CSV_ID && at != NULL && *at != '\0'; at++) {
                    *at = (char)(*at != '/' ? *at : '_'); // As in a #line tag.
                }
                cells[i] = hs_arena_string(&reader->catalog->arena, cell_text(reader));
                reader->cell.failed |= cells[i] == NULL;
            }
        }
    }
    if (reader->fault != NULL) {
        return csv_problem(reader, HS_ERROR, reader->at, reader->fault);
    }
    // The last column is often empty, and then only a cell that is out of place shows the spill.
    const char *number = cells[CSV_LINE_NUMBER] != NULL ? cells[CSV_LINE_NUMBER] : "";
    if (spills || (count > reader->width && number[strspn(number, "0123456789")] != '\0')) {
        return csv_problem(reader, HS_ERROR, start,
                           "this row has more cells than the header; put a text that holds the "
                           "separator in double quotes");
    }
    return hs_check_memory(reader->problems, !reader->cell.failed);
}

// Such as "de", "pt-BR", "zh_Hans" or "sr@latin".
static bool is_language_code(const char *text)
{
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    size_t letters = strspn(text, LETTERS);
    return letters >= 2 && letters <= 3 && strchr("-_@.", text[letters]) != NULL &&
           text[strspn(text, LETTERS "0123456789-_@.")] == '\0';
#undef LETTERS
}

static bool add_csv_row(CsvReader *reader, const char *file)
{
    HsCatalog *catalog = reader->catalog;
    const char *start = reader->at;
    const char *cells[CSV_COLUMNS] = {0};
    if (!read_csv_row(reader, cells)) {
        return false;
    }
    const char *id = cells[CSV_ID] != NULL ? cells[CSV_ID] : "";
    const char *text = cells[CSV_TEXT] != NULL ? cells[CSV_TEXT] : "";
    if (id[0] == '\0') {
        return text[0] == '\0' ||
               csv_problem(reader, HS_WARNING, start, "this row has no id, so it is left out");
    }
    if (hs_same_word(id, "id") && hs_same_word(text, "text")) {
        return true; // Files that were joined repeat their header.
    }
    const char *language = cells[CSV_LANGUAGE];
    if (language != NULL && language[0] != '\0') {
        if (!is_language_code(language)) {
            hs_source_report(
                reader->source, reader->problems, HS_ERROR, (size_t)(start - reader->source->text),
                "this row's language is '%.40s'; write a code such as 'de' or 'pt-BR'", language);
            return false;
        }
        catalog->language = catalog->language != NULL ? catalog->language : language;
    }
    const char **forms = hs_arena_alloc(&catalog->arena, 1, sizeof *forms);
    if (forms == NULL) {
        return hs_out_of_memory(reader->problems);
    }
    forms[0] = text;
    HsPoEntry entry = {
        .context = id,
        .source = "",
        .translation = text,
        .forms = forms,
        .form_count = 1,
        .file = file,
        .line = hs_source_place(reader->source, (size_t)(start - reader->source->text)).line,
        .has_context = true};
    return hs_check_memory(reader->problems,
                           HS_PUSH(catalog->arena.allocator, catalog->entries, entry));
}

// ---- The whole ----

bool hs_is_yarn_strings(const HsSource *source)
{
    const char *text = source->text + strspn(source->text, " \t\r\n\"");
    return hs_has_extension(source->file, "csv") || hs_begins_with_word(text, "language") ||
           hs_begins_with_word(text, "id");
}

// Adds an entry for each row, whose context is the line's id and whose source text is "". The
// `language` column serves for a catalog that has no language.
static bool add_yarn_strings(HsCatalog *catalog, HsSource *source, HsProblems *problems)
{
    CsvReader reader = {.catalog = catalog,
                        .source = source,
                        .problems = problems,
                        .cell.allocator = problems->arena.allocator};
    const char *file = hs_arena_string(&catalog->arena, source->file);
    bool found = find_csv_header(&reader);
    bool good = hs_check_memory(problems, file != NULL && !reader.cell.failed) &&
                (found || csv_problem(&reader, HS_ERROR, source->text,
                                      "expected Yarn's strings file, with a header row that names "
                                      "the columns 'id' and 'text'"));
    while (good && *reader.at != '\0') {
        good = add_csv_row(&reader, file);
    }
    hs_buffer_free(&reader.cell);
    return good && hs_po_sort(catalog, problems);
}

bool hs_read_translation(HsCatalog *catalog, HsSource *source, const char *strings,
                         HsProblems *problems)
{
    *catalog = (HsCatalog){.arena.allocator = problems->arena.allocator};
    bool good = hs_is_yarn_strings(source) ? add_yarn_strings(catalog, source, problems)
                                           : hs_po_read(catalog, source, problems);
    if (good && strings != NULL) {
        HsSource more;
        good =
            hs_source_read(&more, strings, problems) && add_yarn_strings(catalog, &more, problems);
        hs_source_close(&more);
    }
    return good;
}
