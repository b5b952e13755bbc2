// hearsay.h: branching dialogue with flags, dice checks and saves that survive edits.
//
// A config is one character's dialogue, written in JSON. An entity is someone with a name who may
// speak from a config. A talk is one run through a config, and the world remembers what happened.
//
//     HearsayWorld *world = hearsay_create(NULL);
//     hearsay_load_file(world, "marta.json", NULL);
//     hearsay_attach(world, "marta", "marta");
//     hearsay_start(world, "marta", NULL);
//     for (const HearsayBeat *beat; (beat = hearsay_next(world)) != NULL;) {
//         if (beat->kind == HEARSAY_LINE) show(beat->line.speaker, beat->line.words);
//         if (beat->kind == HEARSAY_MENU) hearsay_choose(world, ask(&beat->menu));
//     }
//
// Everything goes by name, and all text is UTF-8. The library has no globals, prints nothing and
// never exits. A call that fails changes nothing unless it says otherwise, and hearsay_error()
// tells why. A pointer for a result may be NULL if you do not want it.
// A world belongs to one thread at a time; separate worlds share nothing.
//
// Fill structs with named fields: zero is always a useful default. A released struct keeps its
// layout, so new data comes through new functions. Enums may gain values at the end.
#ifndef HEARSAY_H
#define HEARSAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HEARSAY_VERSION "1.1.0"

// Define HEARSAY_BUILD_DLL only while compiling the library itself into a Windows DLL.
#ifndef HEARSAY_API
#if defined(_WIN32) && defined(HEARSAY_BUILD_DLL)
#define HEARSAY_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HEARSAY_API __attribute__((visibility("default")))
#else
#define HEARSAY_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- The world ----

typedef struct HearsayWorld HearsayWorld;

typedef struct {
    uint64_t seed; // The same seed gives the same rolls on every platform.
    // Works like realloc(), and frees when `size` is 0. NULL uses the C library. cJSON's
    // short-lived parse trees do not pass through it, since cJSON's hooks are process-wide.
    void *(*reallocate)(void *user, void *memory, size_t size);
    void *user;
} HearsayOptions;

// `options` may be NULL. Returns NULL when out of memory.
HEARSAY_API HearsayWorld *hearsay_create(const HearsayOptions *options);
// Accepts NULL. Never call it from one of the world's own callbacks.
HEARSAY_API void hearsay_destroy(HearsayWorld *world);
// A new game: forgets flags, visits, the ending and the talk. Configs and observers stay.
HEARSAY_API void hearsay_reset(HearsayWorld *world, uint64_t seed);
// The name of the ending that was reached, or NULL.
HEARSAY_API const char *hearsay_ending(const HearsayWorld *world);
// The version of the library that is linked, as HEARSAY_VERSION is the header's.
HEARSAY_API const char *hearsay_version(void);

// ---- Errors ----

typedef enum {
    HEARSAY_OK,
    HEARSAY_INVALID,    // The content or an argument is wrong.
    HEARSAY_UNREADABLE, // A file cannot be read or written, or the text is not JSON.
    HEARSAY_NOT_FOUND,  // No config, entity, node or observer has that name.
    HEARSAY_BUSY,       // A talk is running, or the call is not allowed in this callback.
    HEARSAY_REFUSED,    // The rules forbid it now: an option not on offer, a story that is over.
    HEARSAY_NO_MEMORY,
} HearsayStatus;

typedef struct {
    bool is_error;    // Otherwise a warning.
    const char *file; // "" when no file is involved.
    int line, column; // From 1, in characters; 0 when unknown.
    const char *message;
    const char *text; // All of it: "file:line:column: error: message".
} HearsayProblem;

// Each call that returns a HearsayStatus starts a new list of problems, and so does a talk that
// ends with HEARSAY_END_ERROR. The strings last until then.

// The `text` of the first error in the list, or "".
HEARSAY_API const char *hearsay_error(const HearsayWorld *world);
// Reads the errors and warnings in turn. Returns false past the last.
HEARSAY_API bool hearsay_problem(const HearsayWorld *world, size_t index, HearsayProblem *problem);

// ---- Configs and entities ----

// Text in memory. The library copies what it needs.
typedef struct {
    const char *text;
    size_t length;    // 0 means up to the NUL.
    const char *file; // For messages. A config with no other name is named after it.
    const char *name; // For a config with no `$name`.
} HearsaySource;

// Compiles a config and lists all its problems. `name`, if not NULL, receives the config's name,
// which lasts until the config is unloaded or replaced.
//
// Yarn is loaded in the same way, as the one config "yarn". So give the whole project at once: its
// only .yarn file, its .yarnproject, a folder, or the text of its scripts one after another.
HEARSAY_API HearsayStatus hearsay_load(HearsayWorld *world, const HearsaySource *source,
                                       const char **name);
HEARSAY_API HearsayStatus hearsay_load_file(HearsayWorld *world, const char *path,
                                            const char **name);

// Makes `entity` speak from `config`. Entities that share a config each have their own visits and
// `SELF.` flags. An entity may be given another config between its talks, and keeps its visits by
// node id. Attaching the same config again is free.
HEARSAY_API HearsayStatus hearsay_attach(HearsayWorld *world, const char *entity,
                                         const char *config);

// Call it once everything is attached: fails if an `entity/node` or a `call` names nothing.
HEARSAY_API HearsayStatus hearsay_verify(HearsayWorld *world);
// The same for a game that loads level by level: it lets pass what names an entity with no config,
// or a config that is not loaded.
HEARSAY_API HearsayStatus hearsay_verify_loaded(HearsayWorld *world);

// Removes an entity with its visits and its `NAME.` flags, from memory and from later saves. It is
// unregistered, and its talks stop.
HEARSAY_API HearsayStatus hearsay_forget(HearsayWorld *world, const char *entity);
// Frees a config, and stops the talks that are in it. Visits and flags that were set stay, and
// apply again when it is next loaded and attached.
HEARSAY_API HearsayStatus hearsay_unload(HearsayWorld *world, const char *config);
// As hearsay_load(), in place of the loaded config of the same name, if there is one. Its entities
// stay attached, and a talk in it goes on as it would from a save. If memory runs out half way, the
// config may be left unloaded.
HEARSAY_API HearsayStatus hearsay_replace(HearsayWorld *world, const HearsaySource *source,
                                          const char **name);
HEARSAY_API HearsayStatus hearsay_replace_file(HearsayWorld *world, const char *path,
                                               const char **name);

// ---- Flags ----

typedef enum {
    HEARSAY_NONE,
    HEARSAY_BOOL,
    HEARSAY_INT,
    HEARSAY_STRING,
    HEARSAY_DECIMAL, // A number that is not a 32-bit integer. Read it with hearsay_number().
} HearsayType;

typedef struct {
    HearsayType type;
    int32_t number; // 0 or 1 for a bool.
    // "" unless it is a string. From the library, it lasts as long as the world.
    const char *string;
} HearsayValue;

// Any bool or number, as a double.
HEARSAY_API double hearsay_number(HearsayValue value);
// A HEARSAY_INT if the number is one, and otherwise a HEARSAY_DECIMAL, which is a 32-bit float.
HEARSAY_API HearsayValue hearsay_decimal(double number);

// An unset flag reads as its starting value, else as false, 0 or "".
HEARSAY_API HearsayValue hearsay_get(const HearsayWorld *world, const char *flag);
HEARSAY_API bool hearsay_get_bool(const HearsayWorld *world, const char *flag);
HEARSAY_API int32_t hearsay_get_int(const HearsayWorld *world, const char *flag);
HEARSAY_API const char *hearsay_get_string(const HearsayWorld *world, const char *flag);

// A flag is a bool, a number or a string: setting it as another is HEARSAY_INVALID.
HEARSAY_API HearsayStatus hearsay_set(HearsayWorld *world, const char *flag, HearsayValue value);
HEARSAY_API HearsayStatus hearsay_set_bool(HearsayWorld *world, const char *flag, bool value);
HEARSAY_API HearsayStatus hearsay_set_int(HearsayWorld *world, const char *flag, int32_t value);
HEARSAY_API HearsayStatus hearsay_set_string(HearsayWorld *world, const char *flag,
                                             const char *value);
// Gives a flag its starting value, which wins over any config's `$flags`.
HEARSAY_API HearsayStatus hearsay_set_default(HearsayWorld *world, const char *flag,
                                              HearsayValue value);

typedef struct {
    const char *name;
    HearsayValue value;
    bool is_set; // False while it only has its starting value.
} HearsayFlag;

// Lists every flag that is set or that the content mentions. Start with `*cursor` at 0.
HEARSAY_API bool hearsay_each_flag(const HearsayWorld *world, size_t *cursor, HearsayFlag *flag);

HEARSAY_API int32_t hearsay_visits(const HearsayWorld *world, const char *entity, const char *node);
HEARSAY_API bool hearsay_passed(const HearsayWorld *world, const char *entity, const char *node);

// Work out an expression such as "GETINT(coins) >= 5", or run commands such as "ADDINT(coins, 1)".
// `entity` is who `SELF.` and bare node ids refer to, and may be NULL. An EMIT goes to the group.
HEARSAY_API HearsayStatus hearsay_eval(HearsayWorld *world, const char *entity,
                                       const char *expression, HearsayValue *value);
HEARSAY_API HearsayStatus hearsay_run(HearsayWorld *world, const char *entity,
                                      const char *commands);

typedef struct {
    const char *flag;
    HearsayValue before, after;
    const char *entity, *node; // The node that did it; both NULL if the host did.
} HearsayChange;

// Calls `watcher` whenever a flag really changes value: never for a look-ahead, a reset or a
// restore. It may read the world but not change it. There is one watcher; NULL removes it.
typedef void HearsayWatcher(void *user, const HearsayChange *change);
HEARSAY_API void hearsay_watch(HearsayWorld *world, HearsayWatcher *watcher, void *user);

// ---- Talks ----

#define HEARSAY_HERO "HERO"         // The player's name as a speaker and as an observer.
#define HEARSAY_NARRATOR "NARRATOR" // The speaker of lines that nobody says.

typedef struct {
    const char *node;
    const char *speaker; // HEARSAY_HERO, HEARSAY_NARRATOR or a name. `SELF` is the entity's name.
    const char *words;   // Translated, with its {expressions} filled in.
    const char *tags;    // The node's `tags` as JSON text, or NULL.
    bool footnote;
    bool chosen; // The player has just picked this line from a menu.
} HearsayLine;

// It passes if `dice` dice of `sides` sides, plus `bonus`, reach `difficulty`.
typedef struct {
    const char *skill; // The flag that gives the bonus, or NULL.
    int32_t bonus, difficulty;
    int dice, sides;
    double chance; // Exactly 0 or 1 only if the roll cannot go the other way.
} HearsayCheck;

typedef struct {
    const char *node;
    const char *label;
    const char *tags;
    const HearsayCheck *check; // NULL if there is no roll.
    bool enabled, visited, footnote;
} HearsayOption;

typedef struct {
    const HearsayOption *options;
    size_t count; // Never 0, and at least one option is enabled.
} HearsayMenu;

typedef struct {
    const char *node;
    HearsayCheck check;
    const int *faces; // One for each die.
    int total;        // Of the faces, without the bonus.
    bool passed;
} HearsayRoll;

// An EMIT, or anything that the host sends through the group.
typedef struct {
    const char *name;
    const HearsayValue *values;
    size_t count;
} HearsayEvent;

typedef enum {
    HEARSAY_END_FINISHED,
    HEARSAY_END_ENDING,
    HEARSAY_END_HIDDEN,   // The first node was hidden.
    HEARSAY_END_DEAD_END, // Nothing was left to offer or say.
    HEARSAY_END_LEFT,     // The host stopped it, or a participant left the group.
    HEARSAY_END_ERROR,    // See hearsay_error(). What was already written stays written.
} HearsayEndReason;

typedef struct {
    HearsayEndReason reason;
    const char *ending; // Its name with HEARSAY_END_ENDING, else NULL.
    const char *node;   // The last node entered, or NULL.
} HearsayEnd;

// A node that was passed over or greyed out. See hearsay_explain().
typedef struct {
    const char *node;
    const char *reason; // Such as "GETINT(coins) >= 5: coins is 3" or "once: already visited".
    const char *const *flags; // The flags that the reason mentions.
    size_t flag_count;
    bool is_option;
    bool disabled; // It is in the menu, but its `enabledIf` is false.
} HearsayHidden;

typedef enum {
    HEARSAY_LINE,
    HEARSAY_MENU,
    HEARSAY_ROLL,
    HEARSAY_EVENT,
    HEARSAY_END,
    HEARSAY_BARK, // Only in the group: `line` is what `entity` says in a speech bubble.
} HearsayBeatKind;

// One moment of a talk. Only the member that `kind` names is filled in.
typedef struct {
    HearsayBeatKind kind;
    const char *entity; // Who is being talked to; NULL for an event that the host sent.
    HearsayLine line;
    HearsayMenu menu;
    HearsayRoll roll;
    HearsayEvent event;
    HearsayEnd end;
    const HearsayHidden *hidden; // What was passed over on the way to this line, menu or end.
    size_t hidden_count;
} HearsayBeat;

// Starts a talk at `node`. NULL means "entry", or in Yarn the title that is the entity's name, else
// "Start", else the first. Nothing is entered until the first beat
// is asked for. A world has one main talk at a time, and none after an ending.
HEARSAY_API HearsayStatus hearsay_start(HearsayWorld *world, const char *entity, const char *node);

// Runs the talk to its next beat. Returns NULL once the HEARSAY_END beat has been returned. At a
// menu it works the menu out again, so call it after changing flags. The beat and its strings last
// until the next call that runs the talk, resets or restores the world, or changes the translation.
HEARSAY_API const HearsayBeat *hearsay_next(HearsayWorld *world);

// Picks from the last menu, by position from 0, and rolls the option's check. If the world has
// changed so that the option is gone, it is HEARSAY_REFUSED and the next beat is a fresh menu.
HEARSAY_API HearsayStatus hearsay_choose(HearsayWorld *world, size_t index);

typedef enum {
    HEARSAY_DICE_ROLL, // The world's own dice.
    HEARSAY_DICE_PASS,
    HEARSAY_DICE_FAIL,
    HEARSAY_DICE_TOTAL, // The host rolled: `total` is the sum of the faces.
} HearsayDiceMode;

typedef struct {
    HearsayDiceMode mode;
    int total;
} HearsayDice;

// As hearsay_choose(), with the roll decided by the host. A roll that the dice cannot give is
// HEARSAY_REFUSED. For an option without a check, `dice` is ignored.
HEARSAY_API HearsayStatus hearsay_choose_with(HearsayWorld *world, size_t index, HearsayDice dice);

// Ends the talk, if there is one, with HEARSAY_END_LEFT. Registered participants are told. Nothing
// is lost: an option whose dice have fallen is entered first, and the events of a node that was
// entered still arrive, in the group or from hearsay_next(), before the end.
HEARSAY_API HearsayStatus hearsay_stop(HearsayWorld *world);
// Makes the next beats the last line and, if one is open, the menu again. No node is entered.
HEARSAY_API void hearsay_repeat(HearsayWorld *world);
// After a line: whether a menu follows with no other line between, so that a dialog box can show a
// question and its answers together. It changes nothing.
HEARSAY_API bool hearsay_menu_is_next(HearsayWorld *world);
// The entity being talked to, or NULL between talks.
HEARSAY_API const char *hearsay_talking_to(const HearsayWorld *world);
// "finished", "ending", "hidden", "dead-end", "left" or "error".
HEARSAY_API const char *hearsay_end_name(HearsayEndReason reason);

// While on, beats list what was hidden and why. It makes steps slower, and they allocate.
HEARSAY_API void hearsay_explain(HearsayWorld *world, bool on);
// Why any node is hidden in the world as it stands; `*reason` is NULL if it is not. The text lasts
// until the next call of this function.
HEARSAY_API HearsayStatus hearsay_why_hidden(HearsayWorld *world, const char *entity,
                                             const char *node, const char **reason);

// How one of a Yarn line group or node group is picked, among those whose conditions hold.
typedef enum {
    HEARSAY_SALIENCY_RANDOM,     // The default: as the next, with ties broken by the world's dice.
    HEARSAY_SALIENCY_LEAST_SEEN, // Of those picked least often, the best.
    HEARSAY_SALIENCY_BEST,       // The one with the most conditions, or the first of them.
    HEARSAY_SALIENCY_FIRST,
} HearsaySaliency;

// It is a setting of the host's, so it is not saved, and a reset leaves it.
HEARSAY_API void hearsay_set_saliency(HearsayWorld *world, HearsaySaliency saliency);

// ---- Host functions ----

// Answers `name(values...)` in an expression. `result` arrives as a zero of the type that the
// expression needs, or as HEARSAY_NONE if any will do; a string is copied. Returning false, or
// another type, ends the talk with HEARSAY_END_ERROR.
//
// It may be called several times for one decision, and for branches that are never taken. So it
// must only read: the world is read-only meanwhile, and changes to your game belong in an EMIT.
typedef bool HearsayFunction(void *user, const HearsayEvent *call, HearsayValue *result);

// With `name` NULL it answers every name that has no function of its own. NULL removes it.
HEARSAY_API HearsayStatus hearsay_define(HearsayWorld *world, const char *name,
                                         HearsayFunction *function, void *user);

// ---- Commands that wait ----

// Holds the main talk at the event that it has just delivered, for a cutscene or a minigame.
// Meanwhile hearsay_advance() does nothing and hearsay_next() returns that event again, as it does
// once after restoring a save that was made then. Holds add up, and end with the talk.
HEARSAY_API HearsayStatus hearsay_hold(HearsayWorld *world);
// Lifts one hold. After the last, a talk in the group advances. What you have set decides its way.
HEARSAY_API void hearsay_resume(HearsayWorld *world);

// ---- Further talks ----
//
// Any number of talks can run beside the main one, on the same flags and visits. Their beats are
// pulled, and never go to the group. A handle is a number that is saved with its talk.

typedef uint32_t HearsayTalk;
#define HEARSAY_MAIN_TALK 0U // The calls that take a handle accept this too.

// As hearsay_start(), hearsay_next(), hearsay_choose_with() and hearsay_stop(). A handle is spent
// once its HEARSAY_END beat has been returned, and that beat lasts until a further talk starts.
HEARSAY_API HearsayStatus hearsay_talk_start(HearsayWorld *world, const char *entity,
                                             const char *node, HearsayTalk *talk);
HEARSAY_API const HearsayBeat *hearsay_talk_next(HearsayWorld *world, HearsayTalk talk);
HEARSAY_API HearsayStatus hearsay_talk_choose(HearsayWorld *world, HearsayTalk talk, size_t index,
                                              HearsayDice dice);
HEARSAY_API HearsayStatus hearsay_talk_stop(HearsayWorld *world, HearsayTalk talk);
// Moves `*talk` to the next further talk and returns its entity, or NULL past the last. Start with
// HEARSAY_MAIN_TALK.
HEARSAY_API const char *hearsay_each_talk(const HearsayWorld *world, HearsayTalk *talk);

// ---- More about a beat ----
//
// These take the beat that the library gave you, not a copy. For a menu, `option` says which;
// otherwise it is ignored. Set `size` to the struct's own.

typedef struct {
    size_t size;
    const char *id;   // A line's or an option's "config/node", good for voice files; else NULL.
    const char *text; // An event as one string, such as: give key 2. Else NULL.
    bool repeat;      // It was delivered before: ahead of a save, or of hearsay_repeat().
} HearsayDetails;

// The strings last until the next call of this function.
HEARSAY_API void hearsay_details(HearsayWorld *world, const HearsayBeat *beat, size_t option,
                                 HearsayDetails *details);

// Markup, such as [b]...[/b] or [pause=500/], which has been taken out of the words or the label.
typedef struct {
    size_t size;
    const char *name;
    const char *properties; // As JSON text. [pause=500/] has {"pause":500}.
    size_t start, length;   // In bytes.
} HearsaySpan;

// Reads the spans in the order that they open. Returns false past the last. The strings last as
// long as the beat.
HEARSAY_API bool hearsay_span(const HearsayWorld *world, const HearsayBeat *beat, size_t option,
                              size_t index, HearsaySpan *span);

// One member of a line's or an option's `tags`, or of a span's `properties`. It is HEARSAY_NONE if
// it is absent or `tags` is NULL, and a string of JSON if it is a list or an object.
HEARSAY_API HearsayValue hearsay_tag(HearsayWorld *world, const char *tags, const char *name);

// Lists a config's spoken lines, to preload their voice. Start with `*cursor` at 0. The words are
// translated but not filled in, and the entity's own lines have the speaker "SELF".
HEARSAY_API bool hearsay_each_line(const HearsayWorld *world, const char *config, size_t *cursor,
                                   HearsayLine *line);

// ---- The message group ----
//
// Instead of pulling beats, a host can register observers and have beats brought to them.
// Messages are delivered before the call that sent them returns, unless an observer sent them:
// those queue and arrive in order after the current one, so the stack never grows. An observer may
// call anything but hearsay_next() and hearsay_destroy(); while a bark or a talk's beat is being
// delivered it also cannot reset, restore, replace a config or change the translation.

typedef struct {
    const char *sender; // The entity for a talk's beats and barks. May be NULL from the host.
    const char *receiver;
    const HearsayBeat *beat; // Lasts until the observer returns.
} HearsayMessage;

typedef void HearsayObserver(void *user, const HearsayMessage *message);

// `name` is HEARSAY_HERO, an entity's name or any other. Registering again replaces the observer.
HEARSAY_API HearsayStatus hearsay_register(HearsayWorld *world, const char *name,
                                           HearsayObserver *observer, void *user);
// The observer is never called again, even if this fails. If it was in the talk, the talk stops.
HEARSAY_API HearsayStatus hearsay_unregister(HearsayWorld *world, const char *name);
HEARSAY_API bool hearsay_is_registered(const HearsayWorld *world, const char *name);
// The registered names in the order that they registered; NULL past the last.
HEARSAY_API const char *hearsay_observer(const HearsayWorld *world, size_t index);

typedef struct {
    HearsayEvent event;
    const char *sender;
    const char *const *receivers; // NULL sends to everyone registered.
    size_t receiver_count;
} HearsayPost;

// Only those who are registered when its turn comes receive it. A receiver outside the talk whose
// config has a node "on_" + the event's name then receives its own HEARSAY_BARK.
HEARSAY_API HearsayStatus hearsay_send(HearsayWorld *world, const HearsayPost *post);

// Runs the talk up to and including its next line, menu or end. Events go to everyone registered,
// and the other beats to the participants: HEARSAY_HERO, the entity and whoever has joined.
HEARSAY_API void hearsay_advance(HearsayWorld *world);
// Makes a registered observer a participant for the rest of this talk.
HEARSAY_API HearsayStatus hearsay_join(HearsayWorld *world, const char *name);

// Shows every delivery to `tap` just before its receiver, for logs and debuggers. It may read the
// world but not change it. NULL removes it.
HEARSAY_API void hearsay_tap(HearsayWorld *world, HearsayObserver *tap, void *user);

// ---- Saves ----

// Writes the world as JSON, at any beat. `host` is any JSON of your own to keep with it, or NULL.
// `*text` lasts until the next save.
HEARSAY_API HearsayStatus hearsay_save(HearsayWorld *world, const char *host, const char **text);
// The file is replaced in one step: a crash or a full disk leaves the old one whole.
HEARSAY_API HearsayStatus hearsay_save_file(HearsayWorld *world, const char *host,
                                            const char *path);

// Replaces the flags, visits, dice, ending and talks. Load and attach the configs first. If the
// save was made in a talk, the next beats are its last line and menu; if edits have removed that
// place, there is a warning and the next beat is HEARSAY_END_LEFT. `host`, if not NULL, receives
// your own JSON or NULL, and it lasts until the next restore.
HEARSAY_API HearsayStatus hearsay_restore(HearsayWorld *world, const HearsaySource *source,
                                          const char **host);
HEARSAY_API HearsayStatus hearsay_restore_file(HearsayWorld *world, const char *path,
                                               const char **host);

// ---- Translation ----

// Replaces the translation with a gettext .po file or Yarn's CSV strings file; NULL goes back to
// the source text. A node's entries have the context "config/node". Missing, fuzzy and outdated
// ones use the source text.
HEARSAY_API HearsayStatus hearsay_set_translation(HearsayWorld *world, const HearsaySource *po);
HEARSAY_API HearsayStatus hearsay_set_translation_file(HearsayWorld *world, const char *path);
// Looks up the host's own text in the translation. Returns `text` if it is not there.
HEARSAY_API const char *hearsay_translate(const HearsayWorld *world, const char *context,
                                          const char *text);

#ifdef __cplusplus
}
#endif

#endif
