#include "compile/yarn/scenes.h"

#include "base/text.h"
#include "compile/yarn/expression.h"
#include "compile/yarn/line.h"
#include "compile/yarn/statements.h"

typedef struct {
    HsYarnLexer *lexer;
    HsYarnScene scene;
    HsYarnChain whens;
    HsYarnTracking tracking;
    uint32_t first_bark;
    bool has_title_header;
} SceneReader;

// ---- Headers ----

// The rest of the line, without any comment.
static HsYarnSpan take_header_value(HsYarnLexer *lexer)
{
    hs_yarn_peek(lexer);
    const char *from = lexer->at;
    const char *to = from;
    while (!hs_yarn_at_line_end(lexer)) {
        to = ++lexer->at;
    }
    return hs_yarn_span(lexer, from, to);
}

static void parse_title(SceneReader *reader, const char *key)
{
    HsYarnLexer *lexer = reader->lexer;
    HsYarnSpan name = take_header_value(lexer);
    const char *text = hs_yarn_text(lexer->tree, name.at);
    if (reader->has_title_header) {
        hs_yarn_fail(lexer, key, "this node has a title already; is its '---' missing?");
    } else if (hs_yarn_length(name) == 0) {
        hs_yarn_expected(lexer, "a title");
    } else if (hs_yarn_is_digit(*text) || hs_yarn_name_length(text) != hs_yarn_length(name)) {
        hs_yarn_fail(lexer, text,
                     "'%s' cannot be a title: use letters, digits and '_', and begin with a letter",
                     hs_yarn_copy(lexer->tree, name));
    } else {
        reader->scene.title = hs_yarn_title(lexer->tree, name);
        reader->scene.at = name.at;
    }
    reader->has_title_header = true;
}

static void parse_when(SceneReader *reader)
{
    HsYarnLexer *lexer = reader->lexer;
    hs_yarn_peek(lexer);
    HsYarnStatement when = hs_yarn_new_statement(lexer, HS_YARN_CLAUSE);
    if (hs_yarn_at_line_end(lexer)) {
        hs_yarn_fail(lexer, lexer->at, "'when' needs a condition, 'always' or 'once'");
    } else if (hs_yarn_take_word(lexer, "once")) {
        hs_yarn_parse_once(lexer, &when);
    } else if (!hs_yarn_take_word(lexer, "always")) {
        when.condition = hs_yarn_parse_expression(lexer);
    }
    if (!lexer->failed && !hs_yarn_at_line_end(lexer)) {
        hs_yarn_expected(lexer, "an operator or the end of the line");
    }
    hs_yarn_append(lexer->tree, &reader->whens, when);
}

static void parse_bark(SceneReader *reader, const char *key)
{
    HsYarnLexer *lexer = reader->lexer;
    HsYarnTree *tree = lexer->tree;
    HsYarnSpan owner = hs_yarn_take_name(lexer);
    HsYarnSpan event = take_header_value(lexer);
    if (hs_yarn_length(event) == 0 || hs_yarn_length(owner) == 0 ||
        strpbrk(hs_yarn_copy(tree, event), " \t/") != NULL) {
        hs_yarn_trap(tree, hs_yarn_position(lexer, key),
                     "this is no bark: that takes a title and an event, as in 'bark: Guard near'");
        return;
    }
    HsYarnBark bark = {HS_NONE, hs_yarn_title(tree, owner), hs_yarn_string(tree, event), owner.at};
    hs_check_memory(tree->problems, HS_PUSH(tree->allocator, tree->barks, bark));
}

static void parse_other_header(SceneReader *reader, HsYarnSpan name)
{
    HsYarnTree *tree = reader->lexer->tree;
    HsYarnSpan value = take_header_value(reader->lexer);
    const char *key = hs_yarn_copy(tree, name);
    if (strcmp(key, "subtitle") == 0) {
        reader->scene.subtitle = hs_yarn_string(tree, value);
    } else if (strcmp(key, "tracking") == 0) {
        const char *how = hs_yarn_copy(tree, value);
        reader->tracking = strcmp(how, "never") == 0    ? HS_YARN_TRACK_NEVER
                           : strcmp(how, "always") == 0 ? HS_YARN_TRACK_ALWAYS
                                                        : HS_YARN_TRACK_IF_READ;
    } else if (hs_same_word(key, "when") || hs_same_word(key, "bark")) {
        hs_yarn_trap(tree, name.at, "the header '%s' means nothing; did you mean '%s'?", key,
                     hs_same_word(key, "when") ? "when" : "bark");
    } else if (tree->traps != NULL && strchr(hs_yarn_copy(tree, value), '/') != NULL) {
        hs_yarn_trap(tree, value.at, "Yarn Spinner 3 refuses a '/' in a header");
    }
}

static bool is_header_key(HsYarnLexer *lexer, HsYarnSpan name, const char *key)
{
    return hs_yarn_length(name) == strlen(key) &&
           memcmp(hs_yarn_text(lexer->tree, name.at), key, strlen(key)) == 0;
}

// Returns false if the line is no header.
static bool parse_header(SceneReader *reader)
{
    HsYarnLexer *lexer = reader->lexer;
    const char *key = lexer->at;
    HsYarnSpan name = hs_yarn_take_name(lexer);
    if (hs_yarn_length(name) == 0 || !hs_yarn_take(lexer, ":")) {
        lexer->at = key;
        return false;
    }
    if (is_header_key(lexer, name, "title")) {
        parse_title(reader, key);
    } else if (is_header_key(lexer, name, "when")) {
        parse_when(reader);
    } else if (is_header_key(lexer, name, "bark")) {
        parse_bark(reader, key);
    } else {
        parse_other_header(reader, name);
    }
    return true;
}

static void skip_empty_lines(HsYarnLexer *lexer)
{
    while (hs_yarn_at_line_end(lexer) && *lexer->at != '\0') {
        hs_yarn_next_line(lexer);
    }
}

// Returns whether a body follows. After an error the cursor is at the next `---` or past a `===`.
static bool parse_headers(SceneReader *reader)
{
    HsYarnLexer *lexer = reader->lexer;
    const char *first = lexer->at;
    bool lost = false;
    for (; !hs_yarn_take(lexer, "---"); skip_empty_lines(lexer)) {
        bool ended = *lexer->at == '\0' || hs_yarn_sees(lexer, "===");
        if (!lost && (ended || !parse_header(reader))) {
            hs_yarn_fail(lexer, ended ? first : lexer->at, "%s",
                         reader->has_title_header
                             ? "a node needs a line of '---' between its headers and its text"
                             : "this is outside any node; a node is 'title: Name', '---', its text "
                               "and '===', each on a line");
            lost = true;
        }
        hs_yarn_next_line(lexer);
        if (ended) {
            return false;
        }
    }
    if (!reader->has_title_header && !lost) {
        hs_yarn_error(lexer->tree, hs_yarn_position(lexer, first), "this node has no title%s",
                      hs_begins_with_word(first, "title")
                          ? "; did you mean 'title'?"
                          : ": add a header such as 'title: Start'");
    }
    return true;
}

// ---- Titles ----

static bool can_share_title(HsYarnTree *tree, const HsYarnScene *scene, const HsYarnScene *first)
{
    if (scene->first_when != HS_NONE && first->first_when != HS_NONE) {
        return true;
    }
    HsPlace other = hs_yarn_place(tree, first->at);
    hs_yarn_error(
        tree, scene->at,
        "the title '%s' is also used at %s:%d; rename one, or give each a 'when' header to "
        "make a group",
        hs_yarn_title_name(tree, scene->title), other.file, other.line);
    return false;
}

static void add_scene(SceneReader *reader, bool is_empty)
{
    HsYarnTree *tree = reader->lexer->tree;
    HsYarnScene scene = reader->scene;
    HsYarnTitle *title = &tree->titles.at[scene.title];
    if (is_empty) {
        hs_yarn_warning(tree, scene.at, "node '%s' is empty, so it is left out",
                        hs_yarn_title_name(tree, scene.title));
        title->is_empty = true;
        return;
    }
    if ((title->first != HS_NONE &&
         !can_share_title(tree, &scene, &tree->scenes.at[title->first])) ||
        !hs_check_memory(tree->problems, HS_PUSH(tree->allocator, tree->scenes, scene))) {
        return;
    }
    *(title->first == HS_NONE ? &title->first : &tree->scenes.at[title->last].next) =
        tree->scenes.count - 1;
    title->last = tree->scenes.count - 1;
    title->tracking = reader->tracking > title->tracking ? reader->tracking : title->tracking;
    for (uint32_t i = reader->first_bark; i < tree->barks.count; i++) {
        tree->barks.at[i].title = scene.title;
    }
}

static void parse_scene(HsYarnLexer *lexer)
{
    HsYarnTree *tree = lexer->tree;
    SceneReader reader = {.lexer = lexer,
                          .scene = {.title = HS_NONE, .next = HS_NONE},
                          .whens = {HS_NONE, HS_NONE},
                          .first_bark = tree->barks.count};
    uint32_t at = hs_yarn_position(lexer, lexer->at);
    if (!parse_headers(&reader)) {
        return;
    }
    skip_empty_lines(lexer);
    bool is_empty = hs_yarn_sees(lexer, "===");
    reader.scene.first_when = reader.whens.first;
    reader.scene.body = hs_yarn_parse_body(lexer);
    reader.scene.end = hs_yarn_position(lexer, lexer->at);
    reader.scene.statement_end = tree->statements.count;
    if (!hs_yarn_take(lexer, "===") && !lexer->gave_up && !tree->problems->out_of_memory) {
        hs_yarn_error(tree, at, "this node needs a line of '===' at its end");
    }
    if (reader.scene.title != HS_NONE) {
        add_scene(&reader, is_empty);
    }
}

void hs_yarn_parse_file(HsYarnTree *tree, uint32_t file)
{
    HsYarnLexer lexer;
    hs_yarn_begin_file(&lexer, tree, &tree->files.at[file]);
    for (skip_empty_lines(&lexer); *lexer.at == '#'; skip_empty_lines(&lexer)) {
        hs_yarn_next_line(&lexer); // The file's own hashtags.
    }
    while (*lexer.at != '\0' && !tree->problems->out_of_memory) {
        parse_scene(&lexer);
        skip_empty_lines(&lexer);
    }
}
