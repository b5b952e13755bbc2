#include "compile/yarn/tree.h"

#include <string.h>

bool hs_yarn_open(HsYarnTree *tree, HsSource *sources, uint32_t count, HsProblems *problems)
{
    const HsAllocator *allocator = problems->arena.allocator;
    *tree =
        (HsYarnTree){.allocator = allocator, .problems = problems, .scratch.allocator = allocator};
    tree->strings = tree->title_names = tree->variable_names = tree->function_names =
        tree->enum_names = tree->case_names = tree->member_names = tree->line_tags =
            (HsNames){.arena.allocator = allocator};
    if (!HS_RESERVE(allocator, tree->files, count) || hs_names_add(&tree->strings, "") == HS_NONE) {
        return hs_out_of_memory(problems);
    }
    size_t start = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (start + sources[i].length > HS_MAX_FILE_SIZE) {
            hs_report(problems, HS_UNREADABLE, (HsPlace){.file = sources[i].file},
                      "the Yarn project is too large: the limit is %zu MB", HS_MAX_FILE_SIZE >> 20);
            return false;
        }
        tree->files.at[tree->files.count++] = (HsYarnFile){&sources[i], (uint32_t)start};
        start += sources[i].length + 1;
    }
    return true;
}

void hs_yarn_close(HsYarnTree *tree)
{
    HsNames *tables[] = {&tree->strings,        &tree->title_names, &tree->variable_names,
                         &tree->function_names, &tree->enum_names,  &tree->case_names,
                         &tree->member_names,   &tree->line_tags};
    for (size_t i = 0; i < HS_COUNT(tables); i++) {
        hs_names_free(tables[i]);
    }
    void *blocks[] = {tree->files.at,     tree->scenes.at, tree->statements.at, tree->exprs.at,
                      tree->barks.at,     tree->titles.at, tree->variables.at,  tree->enums.at,
                      tree->functions.at, tree->cases.at,  tree->members.at,    tree->tagged.at,
                      tree->types.at};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(tree->allocator, blocks[i]);
    }
    hs_buffer_free(&tree->scratch);
}

// ---- Positions ----

uint32_t hs_yarn_file_at(HsYarnTree *tree, uint32_t at)
{
    const HsYarnFile *files = tree->files.at;
    while (at < files[tree->last_file].start) {
        tree->last_file--;
    }
    while (tree->last_file + 1 < tree->files.count && at >= files[tree->last_file + 1].start) {
        tree->last_file++;
    }
    return tree->last_file;
}

const char *hs_yarn_text(HsYarnTree *tree, uint32_t at)
{
    const HsYarnFile *file = &tree->files.at[hs_yarn_file_at(tree, at)];
    return file->source->text + (at - file->start);
}

const char *hs_yarn_copy(HsYarnTree *tree, HsYarnSpan span)
{
    hs_buffer_clear(&tree->scratch);
    hs_buffer_add(&tree->scratch, hs_yarn_text(tree, span.at), hs_yarn_length(span));
    hs_check_memory(tree->problems, !tree->scratch.failed);
    return hs_buffer_text(&tree->scratch);
}

HsPlace hs_yarn_place(HsYarnTree *tree, uint32_t at)
{
    const HsYarnFile *file = &tree->files.at[hs_yarn_file_at(tree, at)];
    return hs_source_place(file->source, at - file->start);
}

uint32_t hs_yarn_title_at(const HsYarnTree *tree, uint32_t *scene, uint32_t at)
{
    while (*scene + 1 < tree->scenes.count && tree->scenes.at[*scene + 1].at <= at) {
        ++*scene;
    }
    return *scene < tree->scenes.count ? tree->scenes.at[*scene].title : HS_NONE;
}

// ---- Problems ----

HS_PRINTF(5, 0)
static void report_in_script(HsYarnTree *tree, HsProblems *problems, HsSeverity severity,
                             uint32_t at, const char *format, va_list args)
{
    // Finding the place is not free, and a problem past the limit is only counted.
    bool kept = (severity == HS_WARNING ? problems->warnings : problems->errors) <= HS_MAX_PROBLEMS;
    hs_vreport(problems, severity, kept ? hs_yarn_place(tree, at) : (HsPlace){0}, format, args);
}

void hs_yarn_error(HsYarnTree *tree, uint32_t at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report_in_script(tree, tree->problems, HS_ERROR, at, format, args);
    va_end(args);
}

void hs_yarn_warning(HsYarnTree *tree, uint32_t at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    report_in_script(tree, tree->problems, HS_WARNING, at, format, args);
    va_end(args);
}

void hs_yarn_trap(HsYarnTree *tree, uint32_t at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (tree->traps != NULL) {
        report_in_script(tree, tree->traps, HS_WARNING, at, format, args);
    }
    va_end(args);
}

// ---- Names ----

static uint32_t number_span(HsYarnTree *tree, HsNames *names, HsYarnSpan span, bool has_room)
{
    const char *name = hs_yarn_copy(tree, span);
    uint32_t number = has_room && !tree->scratch.failed ? hs_names_add(names, name) : HS_NONE;
    hs_check_memory(tree->problems, number != HS_NONE);
    return number;
}

uint32_t hs_yarn_string(HsYarnTree *tree, HsYarnSpan span)
{
    return number_span(tree, &tree->strings, span, true);
}

uint32_t hs_yarn_title(HsYarnTree *tree, HsYarnSpan name)
{
    uint32_t number =
        number_span(tree, &tree->title_names, name,
                    HS_RESERVE(tree->allocator, tree->titles, tree->titles.count + 1));
    if (number == tree->titles.count) {
        tree->titles.at[tree->titles.count++] = (HsYarnTitle){.first = HS_NONE, .last = HS_NONE};
    }
    return number;
}

uint32_t hs_yarn_variable(HsYarnTree *tree, HsYarnSpan name)
{
    uint32_t number =
        number_span(tree, &tree->variable_names, name,
                    HS_RESERVE(tree->allocator, tree->variables, tree->variables.count + 1));
    if (number == tree->variables.count) {
        tree->variables.at[tree->variables.count++] =
            (HsYarnVariable){.at = name.at, .value = HS_NONE, .flag = HS_NONE};
    }
    return number;
}

uint32_t hs_yarn_function(HsYarnTree *tree, HsYarnSpan name)
{
    uint32_t number =
        number_span(tree, &tree->function_names, name,
                    HS_RESERVE(tree->allocator, tree->functions, tree->functions.count + 1));
    if (number == tree->functions.count) {
        tree->functions.at[tree->functions.count++] =
            (HsYarnFunction){.first_call = HS_NONE, .name = HS_NONE};
    }
    return number;
}

uint32_t hs_yarn_arguments(const HsYarnTree *tree, const HsYarnExpr *call,
                           uint32_t arguments[HS_MAX_ARGUMENTS])
{
    uint32_t count = 0;
    for (uint32_t i = call->b; i != HS_NONE; i = tree->exprs.at[i].next) {
        arguments[count++] = i;
    }
    return count;
}

// ---- Hashtags ----

bool hs_yarn_next_tag(HsYarnTree *tree, HsYarnSpan *tags, HsYarnSpan *tag)
{
    if (tags->at == tags->end) {
        return false;
    }
    const char *text = hs_yarn_text(tree, tags->at);
    size_t before = strspn(text, " \t#");
    tag->at = tags->at + (uint32_t)before;
    tag->end = tags->at = tag->at + (uint32_t)strcspn(text + before, " \t\r\n#$<");
    return true;
}

HsYarnSpan hs_yarn_find_tag(HsYarnTree *tree, const HsYarnStatement *line, const char *name)
{
    HsYarnSpan tag;
    for (HsYarnSpan tags = line->tags; hs_yarn_next_tag(tree, &tags, &tag);) {
        size_t length = strlen(name);
        if (strncmp(hs_yarn_text(tree, tag.at), name, length) == 0 &&
            (name[length - 1] == ':' || hs_yarn_length(tag) == length)) {
            return tag;
        }
    }
    return (HsYarnSpan){0};
}
