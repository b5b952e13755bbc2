// explore.h: plays every branch of a story on the real runtime, and says what it can prove.
//
// The explorer borrows the story's world and leaves it as a new game. To explore beside a game in
// progress, open the story a second time.
#ifndef HS_EXPLORE_H
#define HS_EXPLORE_H

#include "qa/explore/fault_kind.h"
#include "runtime/inspect.h"

struct HsStory;

#define HS_DEFAULT_MAX_STATES 5000000U

typedef enum {
    HS_METHOD_AUTO,     // The plain search if it soon finishes, and else the prover.
    HS_METHOD_SHORTEST, // The plain search to its limit, and only then the prover.
    // For tests and the benchmark, which compare them:
    HS_METHOD_PLAIN,
    HS_METHOD_PROVER,
    HS_METHOD_UNGUIDED, // The prover, with no guided play before it.
} HsMethod;

typedef struct {
    HsMethod method;
    uint64_t max_states;     // 0 means HS_DEFAULT_MAX_STATES. The prover's budget follows it.
    const HsProgram *target; // If not NULL, stop as soon as `target_node` of it is reached.
    uint32_t target_node;
    bool unreduced; // Keep apart states that no rule can tell apart. Tests compare the two.
    // Called every so often. Returning false stops the search, as a limit would.
    bool (*progress)(void *user, uint64_t states);
    void *user;
} HsExploreOptions;

// Route steps such as "talk marta", from a new game.
typedef struct {
    const char *const *steps;
    uint32_t count;
    bool shortest; // If false, a shorter route may exist.
} HsSteps;

typedef struct {
    HsFaultKind kind;
    const HsProgram *config; // With `node`; NULL if no node has been entered.
    uint32_t node;
    const char *rule;   // The text of the `always` rule, or NULL.
    const char *detail; // For HS_FAULT_ERROR, the runtime's message; else NULL.
    // For a broken rule, the node whose commands made it false. NULL if the host or the start did.
    const HsProgram *culprit_config;
    uint32_t culprit;
    HsSteps route; // Without its `steps`, which may add up to a great many; see hs_fault_route().
} HsFault;

typedef struct {
    const char *name;
    HsSteps route;
} HsEndingRoute;

// A node that raises a flag, and that a player can repeat for ever at no cost.
typedef struct {
    const HsProgram *config;
    uint32_t node;
    const char *flag;
} HsReward;

// A question that got no answer.
typedef struct {
    const char *kind;        // "node", "ending", the name of a kind of fault, or "faults" for all.
    const HsProgram *config; // With `node`; NULL if it is about the whole story.
    uint32_t node;
    const char *rule; // Or NULL.
    const char *cause;
} HsUndecided;

typedef struct {
    // Every node, ending and kind of fault is decided. Faults are real either way.
    bool complete;
    bool by_prover; // The plain search did not finish.
    // Faults of this kind were found, and there may be more of them at other nodes.
    bool may_have_more[HS_FAULT_KINDS];
    bool lock_may_be_late; // The soft lock is real, but may begin earlier on its route.
    const char *limit;     // If not complete: "states", "memory", "stopped", "target" or "random".
    const char *growing;   // If a limit was hit: the flag or visit count with most values, or NULL.
    uint64_t states;
    uint32_t parts;   // Slices that cannot affect each other, and were explored separately.
    uint64_t choices; // Made by a random run.
    uint32_t node_count, reached_count;
    HS_ARRAY(const char *) assumes;
    HS_ARRAY(HsEndingRoute) endings;
    HS_ARRAY(HsFault) faults;
    HS_ARRAY(HsUndecided) undecided;
    HS_ARRAY(HsReward) rewards;  // Some of them: those that a short loop shows.
    struct HsExplorer *explorer; // Private.
} HsExploration;

// Both return false if memory ran out before anything could be said. Free the result either way,
// and before the story is closed.
bool hs_explore(struct HsStory *story, const HsExploreOptions *options, HsExploration *result);
// Makes exactly `choices` random choices, or none if the story has no menu. It proves nothing.
bool hs_explore_at_random(struct HsStory *story, uint64_t choices, uint64_t seed,
                          HsExploration *result);
void hs_exploration_free(HsExploration *result);

bool hs_was_reached(const HsExploration *result, const HsProgram *config, uint32_t node);
// Whether it is proven that no player can reach the node.
bool hs_is_unreachable(const HsExploration *result, const HsProgram *config, uint32_t node);
// A route to a node that was reached. The steps last as long as the result. For a bark,
// the route leads to where its event can happen. Not for a random run.
bool hs_route_to(HsExploration *result, const HsProgram *config, uint32_t node, HsSteps *route);
// Whether that route would be long and full of detours, as no work is left for shortening it.
bool hs_route_stays_long(const HsExploration *result, const HsProgram *config, uint32_t node);

// Such as "whether a player can reach", to be followed by its node or rule.
const char *hs_question_text(const HsUndecided *question);

#endif
