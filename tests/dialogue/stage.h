// stage.h: sets up a world and plays it, writing what happens as a short transcript.
//
// Configs are written as for quoted(). A transcript has a word for each beat:
//
//     hello            the line of the node "hello"
//     [a b* (c)]       a menu: b was visited and c is disabled
//     <pass> <fail>    a roll
//     !give("key",1)   an event
//     .finished        the end
//
// A script has a word for each thing that the player does:
//
//     @  @bo  @bo/x    start a talk with "npc", with "bo", or with "bo" at "x"
//     a  a+  a-        choose the option "a", forcing a pass or a failure
#ifndef TEST_STAGE_H
#define TEST_STAGE_H

#include "support/support.h"

#include "runtime/inspect.h"

extern HearsayWorld *world;

// Makes a test of a function that uses `world`.
#define STAGE_TEST(function) cmocka_unit_test_teardown(function, close_world)
#define assert_ok(call) check_status(call, HEARSAY_OK, "", __FILE__, __LINE__)
#define assert_fails(call, status, cause) check_status(call, status, cause, __FILE__, __LINE__)
void check_status(HearsayStatus found, HearsayStatus wanted, const char *cause, const char *file,
                  int line);

int close_world(void **state);
// Replaces `world`. Unless `config` is NULL, the entity "npc" speaks from it.
void open_world(const char *config);
// Loads the config as the file NAME.json.
HearsayStatus load(const char *name, const char *config);
// Also attaches it to an entity of that name.
void add_entity(const char *name, const char *config);

const char *describe(const HearsayBeat *beat);
// Pulls beats up to the next menu or the end.
const char *pull(void);
const char *play(const char *script);
// These two pull one beat, which must be of that kind.
const char *next_words(void);
const HearsayMenu *next_menu(void);

const char *saved(void);
HearsayStatus restore(const char *text);
// The value as a condition would write it, or else the error. `SELF` is "npc".
const char *evaluated(const char *expression);

// ---- random_config.c ----

// Strict JSON, using every feature. The same seed gives the same text.
const char *random_config(uint64_t seed);
const char *random_expression(uint64_t *state, int depth);
// Answers a menu with an enabled option, or starts a talk with "npc" if `beat` is NULL. Returns
// false once the story is over.
bool random_move(HearsayWorld *in, const HearsayBeat *beat, uint64_t *state);

#endif
