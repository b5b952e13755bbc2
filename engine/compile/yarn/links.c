#include "compile/yarn/links.h"

#include "base/text.h"
#include "compile/yarn/builtins.h"

// ---- Titles ----

static void suggest_title(HsYarnTree *tree, HsNames *real, const char *typo)
{
    if (!hs_worth_suggesting(tree->problems)) {
        return;
    }
    bool is_listed = real->list.count > 0;
    for (uint32_t i = 0; !is_listed && i < tree->scenes.count; i++) {
        (void)hs_names_add(real, hs_yarn_title_name(tree, tree->scenes.at[i].title));
    }
    hs_suggest(tree->problems, hs_likely_name(tree->problems, real, typo));
}

// `real` gathers the titles that exist, once a suggestion is needed.
static void check_jump(HsYarnTree *tree, const HsYarnStatement *jump, uint32_t from, HsNames *real)
{
    HsYarnTitle *title = &tree->titles.at[jump->target];
    const char *name = hs_yarn_title_name(tree, jump->target);
    title->is_jumped_to |= jump->target != from;
    title->is_detoured_to |= jump->kind == HS_YARN_DETOUR;
    if (title->first != HS_NONE) {
        return;
    }
    const char *text = hs_yarn_text(tree, jump->text.at);
    size_t keyword = strcspn(text, " \t");
    hs_yarn_warning(tree, jump->text.at + (uint32_t)(keyword + strspn(text + keyword, " \t")),
                    title->is_empty ? "node '%s' is empty, so this %.*s fails if it is played"
                                    : "there is no node '%s', so this %.*s fails if it is played",
                    name, (int)keyword, text);
    if (!title->is_empty) {
        suggest_title(tree, real, name);
    }
}

uint32_t hs_yarn_literal_title(const HsYarnTree *tree, const HsYarnExpr *call)
{
    const HsYarnExpr *name = call->b != HS_NONE ? &tree->exprs.at[call->b] : NULL;
    uint32_t title = name != NULL && name->op == HS_YARN_STRING
                         ? hs_names_find(&tree->title_names, tree->strings.list.at[name->a])
                         : HS_NONE;
    return title != HS_NONE && tree->titles.at[title].first != HS_NONE ? title : HS_NONE;
}

static void mark_read_titles(HsYarnTree *tree)
{
    for (uint32_t i = 0; tree->functions.count > 0 && i < tree->exprs.count; i++) {
        uint32_t builtin = hs_yarn_builtin_of(tree, &tree->exprs.at[i]);
        uint32_t title = builtin == HS_YARN_VISITED || builtin == HS_YARN_VISITED_COUNT
                             ? hs_yarn_literal_title(tree, &tree->exprs.at[i])
                             : HS_NONE;
        if (title != HS_NONE) {
            tree->titles.at[title].is_read = true;
        }
    }
}

static void add_member(HsYarnTree *tree, uint32_t number)
{
    const HsYarnScene *scene = &tree->scenes.at[number];
    const char *title = hs_yarn_title_name(tree, scene->title);
    const char *subtitle = tree->strings.list.at[scene->subtitle];
    hs_buffer_clear(&tree->scratch);
    hs_buffer_format(&tree->scratch, "%s.%s", title, subtitle);
    const char *name = hs_buffer_text(&tree->scratch);
    if (hs_names_find(&tree->member_names, name) != HS_NONE) {
        hs_yarn_error(tree, scene->at, "another node in the group '%s' has the subtitle '%s'",
                      title, subtitle);
        return;
    }
    hs_check_memory(tree->problems, !tree->scratch.failed &&
                                        HS_PUSH(tree->allocator, tree->members, number) &&
                                        hs_names_add(&tree->member_names, name) != HS_NONE);
}

static void check_barks(HsYarnTree *tree, HsNames *real)
{
    for (uint32_t i = 0; i < tree->barks.count; i++) {
        const HsYarnBark *bark = &tree->barks.at[i];
        const char *owner = hs_yarn_title_name(tree, bark->owner);
        if (tree->titles.at[bark->owner].first == HS_NONE) {
            hs_yarn_warning(tree, bark->at, "there is no node '%s', so nobody has this bark",
                            owner);
            suggest_title(tree, real, owner);
        }
    }
}

// ---- Line tags ----

const char *hs_yarn_tag_id(HsYarnTree *tree, HsYarnSpan tag)
{
    const char *text = hs_yarn_text(tree, tag.at);
    size_t kind = strcspn(text, ":");
    hs_buffer_clear(&tree->scratch);
    hs_buffer_put(&tree->scratch, "line");
    for (size_t i = kind; i < hs_yarn_length(tag); i++) {
        hs_buffer_add(&tree->scratch, text[i] != '/' ? text + i : "_", 1); // No id has a slash.
    }
    hs_check_memory(tree->problems, !tree->scratch.failed);
    return hs_buffer_text(&tree->scratch);
}

static void add_line_tag(HsYarnTree *tree, uint32_t statement, HsYarnSpan tag)
{
    const char *id = hs_yarn_tag_id(tree, tag);
    uint32_t known = hs_names_find(&tree->line_tags, id);
    if (known != HS_NONE) {
        HsPlace other = hs_yarn_place(tree, tree->statements.at[tree->tagged.at[known]].text.at);
        hs_yarn_error(tree, tag.at - 1,
                      "the tag '#%s' is also on the line at %s:%d; remove it from the copy", id,
                      other.file, other.line);
        return;
    }
    hs_check_memory(tree->problems, HS_PUSH(tree->allocator, tree->tagged, statement) &&
                                        hs_names_add(&tree->line_tags, id) != HS_NONE);
}

static void check_line_tags(HsYarnTree *tree, uint32_t statement)
{
    bool has_id = false;
    HsYarnSpan tag;
    for (HsYarnSpan tags = tree->statements.at[statement].tags;
         hs_yarn_next_tag(tree, &tags, &tag);) {
        const char *text = hs_yarn_text(tree, tag.at);
        bool is_id = strncmp(text, "line:", 5) == 0;
        if (!is_id && strncmp(text, "shadow:", 7) != 0) {
            continue;
        }
        if (has_id) {
            hs_yarn_error(tree, tag.at - 1,
                          "a line takes one #line or #shadow tag, and this is its second");
        } else if (is_id) {
            add_line_tag(tree, statement, tag);
        }
        has_id = true;
    }
}

static void check_shadow(HsYarnTree *tree, const HsYarnStatement *line)
{
    HsYarnSpan tag = hs_yarn_find_tag(tree, line, "shadow:");
    if (hs_yarn_length(tag) == 0) {
        return;
    }
    const char *id = hs_yarn_tag_id(tree, tag);
    uint32_t known = hs_names_find(&tree->line_tags, id);
    if (known == HS_NONE) {
        hs_yarn_error(tree, tag.at - 1, "no line has the tag '#%s' for this one to shadow", id);
        hs_suggest(tree->problems, hs_likely_name(tree->problems, &tree->line_tags, id));
        return;
    }
    HsYarnSpan source = tree->statements.at[tree->tagged.at[known]].text;
    if (hs_yarn_length(source) != hs_yarn_length(line->text) ||
        memcmp(hs_yarn_text(tree, source.at), hs_yarn_text(tree, line->text.at),
               hs_yarn_length(source)) != 0) {
        HsPlace other = hs_yarn_place(tree, source.at);
        hs_yarn_error(tree, line->text.at, "a shadow must have the same text as its line, at %s:%d",
                      other.file, other.line);
    } else if (line->value != HS_NONE) {
        hs_yarn_error(tree, line->text.at, "a shadow cannot have an {expression}");
    }
}

// ---- The whole ----

void hs_yarn_check_links(HsYarnTree *tree)
{
    HsNames real = {.arena.allocator = tree->allocator};
    uint32_t scene = 0;
    for (uint32_t i = 0; i < tree->statements.count && !tree->problems->out_of_memory; i++) {
        const HsYarnStatement *statement = &tree->statements.at[i];
        if (hs_yarn_is_said(statement)) {
            check_line_tags(tree, i);
        } else if ((statement->kind == HS_YARN_JUMP || statement->kind == HS_YARN_DETOUR) &&
                   statement->target != HS_NONE) {
            check_jump(tree, statement, hs_yarn_title_at(tree, &scene, statement->text.at), &real);
        }
    }
    for (uint32_t i = 0; i < tree->statements.count && !tree->problems->out_of_memory; i++) {
        check_shadow(tree, &tree->statements.at[i]);
    }
    for (uint32_t i = 0; i < tree->scenes.count && !tree->problems->out_of_memory; i++) {
        if (tree->scenes.at[i].first_when != HS_NONE && tree->scenes.at[i].subtitle != 0) {
            add_member(tree, i);
        }
    }
    check_barks(tree, &real);
    mark_read_titles(tree);
    hs_names_free(&real);
}
