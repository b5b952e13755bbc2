// `hearsay strings`, and what `hearsay check` says about translations.
#include "qa/stories.h"

#include "base/po.h"

static void write_story(const char *config)
{
    write_json("maps/ann.json", config);
    write_map("maps/room.tmj", object("npc", "ann", 3, 2,
                                      FILE_PROPERTY("chatConfig", "ann.json") "," PROPERTY(
                                          "displayName", "Old Ann")));
    write_json("maps/story.json",
               "{'title':'Fog','start':'room.tmj','game':{'subtitle':'A tale','mood':'grim',"
               "'hero':{'name':'Old Ann'},'recall':[{'text':'You left.'}]}}");
}

static const char *template_of(const char *config)
{
    write_story(config);
    assert_int_equal(run_command("hearsay strings maps/story.json -o fog.pot").status, 0);
    return file_text(scratch_path("fog.pot"));
}

static void the_template_has_every_text_once(void **state)
{
    (void)state;
    const char *pot =
        template_of("{'entry':{'words':'{GETINT(n)} \\\\{x}','nextItems':['a','b']},\n"
                    "'a':{'accept':'HERO','label':'Go','words':'I go.'},\n"
                    "'b':{'accept':'HERO','label':'Stay','words':'Stay'},'c':{}}");
    assert_contains(pot, "#. Said by ann\n#: ann.json:1\nmsgctxt \"ann/entry\"\n"
                         "msgid \"{GETINT(n)} \\\\{x}\"\nmsgstr \"\"\n");
    assert_contains(pot, "#. Menu label for HERO\n#. After ann: {GETINT(n)} \\{x}\n"
                         "#: ann.json:2\nmsgctxt \"ann/a\"\nmsgid \"Go\"");
    assert_contains(pot, "msgctxt \"ann/a\"\nmsgid \"I go.\"");
    assert_int_equal(count_of(pot, "msgctxt \"ann/b\""), 1);
    assert_contains(pot, "msgctxt \"story\"\nmsgid \"Fog\"");
    assert_contains(pot, "msgctxt \"story\"\nmsgid \"A tale\"");
    assert_contains(pot, "msgctxt \"story\"\nmsgid \"You left.\"");
    assert_int_equal(count_of(pot, "msgid \"Old Ann\""), 1);
    assert_int_equal(count_of(pot, "msgctxt"), 8);
}

static void no_verb_writes_over_its_input(void **state)
{
    (void)state;
    static const char *const calls[][2] = {{"strings own.json", "de.po"},
                                           {"strings own.json", "own.json"},
                                           {"graph own.json", "./bo.json"},
                                           {"report own.json", "bo.json"},
                                           {"report own.json --played seen.json", "seen.json"},
                                           {"import articy bo.json", "bo.json"}};
    write_json("own.json", "{'dialogues':['bo.json'],'translations':{'de':'de.po'}}");
    write_json("bo.json", "{'entry':{'words':'Yes'}}");
    write_json("seen.json", "{'$format':1,'visits':{}}");
    write_json("de.po", "msgctxt 'bo/entry'\nmsgid 'Yes'\nmsgstr 'Ja'\n");
    for (size_t i = 0; i < HS_COUNT(calls); i++) {
        const char *before = file_text(scratch_path(calls[i][1]));
        const char *call = formatted("hearsay %s -o %s", calls[i][0], calls[i][1]);
        assert_int_equal(run_command("%s", call).status, 2);
        assert_int_equal(run_command("%s 2>&1 | grep 'would overwrite'", call).status, 0);
        assert_string_equal(file_text(scratch_path(calls[i][1])), before);
    }
}

#define AWKWARD_CONFIG                                                                             \
    "{'entry':{'accept':'x\\nmsgid `y`\\\\','words':'" HOSTILE_JSON "\\n\\t\\u00017 雾 100%s'},"  \
    "'a `b`\\n':{'words':'z'}}"

static void awkward_text_reads_back_the_same(void **state)
{
    (void)state;
    const char *pot = template_of(AWKWARD_CONFIG);
    HsProblems problems = {0};
    HsSource source;
    HsCatalog catalog;
    assert_true(hs_source_open(&source, "fog.pot", pot, strlen(pot), &problems));
    assert_true(hs_po_read(&catalog, &source, &problems));
    assert_non_null(hs_po_find(&catalog, "ann/entry",
                               "<script>alert(1)</script> \"]; a\\N &amp; & </svg> --> \\\n\t\0017 "
                               "雾 100%s"));
    assert_non_null(hs_po_find(&catalog, "ann/a \"b\"\n", "z"));
    hs_po_free(&catalog);
    hs_source_close(&source);
    hs_problems_free(&problems);
}

static void gettext_takes_the_template(void **state)
{
    (void)state;
    skip_without("msgmerge");
    template_of(AWKWARD_CONFIG);
    Run run = run_command("msginit --no-translator -l en_GB.UTF-8 -i fog.pot -o en.po && "
                          "msgmerge -q -U en.po fog.pot && msgfmt -c --statistics -o en.mo en.po");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "6 translated messages.");
}

static void a_text_that_gettext_cannot_hold_is_left_out(void **state)
{
    (void)state;
    write_story("{'entry':{'words':'a\\u0004b'}}");
    Run run = run_command("hearsay strings maps/story.json");
    assert_contains(run.err, "U+0004");
    assert_lacks(run.out, "ann/entry");
}

static void failures_leave_the_old_template(void **state)
{
    (void)state;
    write_story("{'entry':{'nextItems':['gone']}}");
    scratch_file("fog.pot", "old");
    assert_int_equal(run_command("hearsay strings maps/story.json -o fog.pot").status, 2);
    assert_string_equal(file_text(scratch_path("fog.pot")), "old");
    write_story("{'entry':{}}");
    assert_int_equal(run_command("hearsay strings maps/story.json -o no/such/fog.pot").status, 2);
}

static Run check_translation(const char *po)
{
    write_json("ann.json", "{'$flags':{'n':1},\n'entry':{'words':'Only {GETINT(n)}.'}}");
    write_json("story.json", "{'dialogues':['ann.json'],'translations':{'ru':'ru.po'}}");
    write_json("ru.po", po);
    return run_command("hearsay check --strict story.json");
}

#define ENTRY "msgctxt 'ann/entry'\nmsgid 'Only {GETINT(n)}.'\n"

static void a_whole_translation_is_clean(void **state)
{
    (void)state;
    Run run = check_translation(ENTRY "msgstr '{GETINT(n)}, {всего}.'\n"
                                      "msgctxt 'menu'\nmsgid 'Quit'\nmsgstr 'Выйти'\n");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
}

static void assert_listed(const char *po, const char *warning)
{
    Run run = check_translation(po);
    assert_contains(run.err, warning);
    assert_string_equal(run.out, "1 warning.\n");
}

static void entries_unfit_to_use_are_listed(void **state)
{
    (void)state;
    assert_listed("", "the 'ru' translation of ann/entry is missing");
    assert_listed(ENTRY "msgstr ''",
                  "ru.po:1:1: warning: the 'ru' translation of ann/entry is missing");
    assert_listed("#, fuzzy\n" ENTRY "msgstr '{GETINT(n)}'", "ann/entry is fuzzy");
    assert_listed("msgctxt 'ann/entry'\nmsgid 'Old'\nmsgstr 'Старый'",
                  "ann/entry is outdated: the text is now \"Only {GETINT(n)}.\"");
    assert_listed(ENTRY "msgstr '{GETINT(n)}'\nmsgctxt 'ann/gone'\nmsgid 'Old'\nmsgstr 'Старый'",
                  "ru.po:4:1: warning: the 'ru' translation of ann/gone is outdated");
    assert_listed(ENTRY "msgstr 'Мало.'", "lacks {GETINT(n)}, which the source text has");
    assert_listed(ENTRY "msgstr '\\\\{GETINT(n)}'", "lacks {GETINT(n)}");
    assert_listed(ENTRY "msgstr '{GETINT(m)}'", "reads the flag 'm', which the story lacks");
    assert_listed(ENTRY "msgstr '{GETINT(n) + 1}'",
                  "has {GETINT(n) + 1}, which the source text lacks");
    assert_listed(ENTRY "msgstr '[plural value={GETINT(n)} one=a few=b/]'", "no form for 0");
    assert_listed(ENTRY "msgstr '[plural value={GETINT(n)} one=a'",
                  "has [plural, which is not closed");
    assert_listed(ENTRY "msgid_plural 'x'\nmsgstr[0] 'a'\nmsgstr[1] '{GETINT(n)}'",
                  "has no msgstr[2], so the source text is shown for 0");
}

static void missing_translations_take_one_line(void **state)
{
    (void)state;
    check_translation("");
    write_json("ann.json", "{'$entries':['b','c','d'],'entry':{'words':'A'},'b':{'words':'B'},"
                           "'c':{'words':'C'},'d':{'words':'D'}}");
    Run run = run_command("hearsay check story.json");
    assert_string_equal(run.err, "ru.po: warning: the 'ru' translation is missing for 4 of 4 "
                                 "texts: ann/entry, ann/b, ann/c, ...\n");
}

static void a_broken_or_absent_translation_is_one_error(void **state)
{
    (void)state;
    Run run = check_translation(ENTRY "msgstr 'open");
    assert_contains(run.err, "ru.po:3:8: error");
    assert_string_equal(run.out, "1 error.\n");
    run = run_command("rm ru.po && hearsay check story.json");
    assert_contains(run.err, "ru.po");
    assert_string_equal(run.out, "1 error.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_template_has_every_text_once),
        cmocka_unit_test(no_verb_writes_over_its_input),
        cmocka_unit_test(awkward_text_reads_back_the_same),
        cmocka_unit_test(gettext_takes_the_template),
        cmocka_unit_test(a_text_that_gettext_cannot_hold_is_left_out),
        cmocka_unit_test(failures_leave_the_old_template),
        cmocka_unit_test(a_whole_translation_is_clean),
        cmocka_unit_test(entries_unfit_to_use_are_listed),
        cmocka_unit_test(missing_translations_take_one_line),
        cmocka_unit_test(a_broken_or_absent_translation_is_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
