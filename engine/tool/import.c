#include "tool/import.h"

#include "articy/articy.h"
#include "base/path.h"
#include "base/system.h"
#include "story/file_kind.h"
#include "tool/tool.h"

#include <string.h>

// Such as "story/harbour.de.po" for "story/harbour.json".
static void add_po_path(HsBuffer *out, const char *output, const char *language)
{
    hs_buffer_add(out, output, (size_t)(hs_path_name(output) - output));
    hs_path_stem(out, output);
    hs_buffer_format(out, ".%s.po", language);
}

static bool is_catalog(HsSource *text)
{
    return tool_is_catalog(text, false);
}

static const HsOutputKind catalog_kind = {"a .po file", .matches = is_catalog};

static bool write_translations(const char *output, const HsArticyResult *result, bool dry_run,
                               HsProblems *problems)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < result->translations.count; i++) {
        const HsBuffer *po = &result->translations.at[i].po;
        HsBuffer path = {0};
        add_po_path(&path, output, result->translations.at[i].language);
        ok = hs_check_memory(problems, !path.failed) &&
             (dry_run ? hs_may_replace(path.text, &catalog_kind, problems)
                      : hs_write_output(path.text, &catalog_kind, po->text, po->length, problems));
        hs_buffer_free(&path);
    }
    return ok;
}

// One refusal leaves every file as it was. The config goes last, so that it is replaced only if all
// else was.
static bool write_files(const char *output, const HsArticyResult *result, HsProblems *problems)
{
    const HsBuffer *config = &result->config;
    return hs_may_replace(output, &hs_config_kind, problems) &&
           write_translations(output, result, true, problems) &&
           write_translations(output, result, false, problems) &&
           hs_write_output(output, &hs_config_kind, config->text, config->length, problems);
}

static void print_summary(const char *output, const HsArticyResult *result, uint32_t warnings)
{
    const HsArticyCounts *counts = &result->counts;
    HsBuffer out = {0};
    hs_buffer_put(&out, "Read ");
    tool_put_count(&out, counts->objects[ARTICY_LINE], "line", ", ");
    tool_put_count(&out, counts->objects[ARTICY_CONTAINER], "container", ", ");
    tool_put_count(&out, counts->objects[ARTICY_HUB], "hub", ", ");
    tool_put_count(&out, counts->objects[ARTICY_JUMP], "jump", ", ");
    tool_put_count(&out, counts->objects[ARTICY_CONDITION], "condition", ", ");
    tool_put_count(&out, counts->objects[ARTICY_INSTRUCTION], "instruction", ", ");
    tool_put_count(&out, counts->variables, "variable", " and ");
    tool_put_count(&out, counts->scripts, "script", ".\nNot part of the flow: ");
    tool_put_count(&out, counts->objects[ARTICY_OTHER] + counts->objects[ARTICY_ENTITY], "object",
                   " (entities, locations, assets and the like).\n");
    hs_buffer_format(&out, "Wrote %s%s%s: ", output, result->language[0] != '\0' ? " in " : "",
                     result->language);
    tool_put_count(&out, counts->nodes, "node", ", ");
    tool_put_count(&out, counts->menus, "fork", ", ");
    tool_put_count(&out, warnings, "warning", ".\n");
    for (uint32_t i = 0; i < result->translations.count; i++) {
        hs_buffer_put(&out, "Wrote ");
        add_po_path(&out, output, result->translations.at[i].language);
        hs_buffer_put(&out, ": ");
        tool_put_count(&out, result->translations.at[i].missing, "untranslated text",
                       ". List it under \"translations\" in a story file to play it.\n");
    }
    HsBuffer harmless = {0};
    hs_put_harmless(&harmless, hs_buffer_text(&out));
    fputs(hs_buffer_text(&harmless), stdout);
    hs_buffer_free(&harmless);
    hs_buffer_free(&out);
}

static int import_articy(const HsCommandLine *line, HsArticyOptions *options)
{
    if (line->path_count != 2 || strcmp(line->paths[0], "articy") != 0) {
        return hs_usage_error(line, "expected the word 'articy' and one export");
    }
    options->path = line->paths[1];
    if (options->output == NULL || options->output[0] == '\0' ||
        strcmp(options->output, "-") == 0) {
        return hs_usage_error(line, "name the file to write with -o FILE");
    }
    if (hs_is_folder(options->output)) {
        return hs_usage_error(line, "-o names a folder; name the file to write");
    }
    HsProblems problems = {0};
    HsArticyResult result;
    bool ok = hs_articy_import(options, &result, &problems) &&
              write_files(options->output, &result, &problems);
    uint32_t warnings = problems.warnings;
    hs_flush_problems(&problems);
    if (ok) {
        print_summary(options->output, &result, warnings);
    }
    hs_articy_free(&result);
    return ok ? HS_EXIT_OK : HS_EXIT_UNUSABLE;
}

int import_main(int argc, char **argv)
{
    HsArticyOptions options = {0};
    HsTextList scripts = {0};
    const HsArgument flags[] = {
        tool_output_flag(&options.output, "The config to write; .po files go beside it"),
        {.name = "--hero",
         .value = "NAME",
         .help = "The player's entity, by display or technical name",
         .text = &options.hero},
        {.name = "--run",
         .value = "FEATURE.PROPERTY",
         .help = "Run the scripts in this template property; may be repeated",
         .list = &scripts},
        {.name = "--lang",
         .value = "CODE",
         .help = "The config's language (default: the most complete)",
         .text = &options.language},
    };
    HsCommandLine line = {
        .program = "hearsay import",
        .usage = "articy EXPORT -o FILE [--hero NAME] [--run FEATURE.PROPERTY] [--lang CODE]",
        .about = "Turns an articy:draft export into one config. EXPORT is version 3's .json or\n"
                 ".articyue4 file, or X's folder, manifest.json or .articyue archive.",
        .flags = flags,
        .flag_count = HS_COUNT(flags),
        .paths_optional = true,
    };
    bool parsed = hs_parse_arguments(&line, argc, argv);
    options.run = scripts.at;
    options.run_count = scripts.count;
    int code = parsed ? import_articy(&line, &options) : line.exit_code;
    hs_free(NULL, scripts.at);
    return code;
}
