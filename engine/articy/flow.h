// flow.h: the flow as a graph of steps, each of which one of our nodes can express.
//
// A step tests, then acts, then speaks. An object is one step where that is enough, named by its
// Id, and otherwise has helpers named after it:
//   Id.in                    an input pin's condition that cannot stand on the object itself
//   Id.either                leads to Id.usual and Id.fallback, for a test like `x || fallback()`
//   Id.run                   scripts, where the template has a WSFlagName of its own
//   Id.out                   the output pin's script, which runs after the line
//   Id.draw, Id.draw.Pin     draws the random numbers of a condition, which Id.drawn.Pin may test
//   Id.true, Id.false        a Condition's sides
//   Id.in.Pin, Id.out.Pin    a container's further input pins, and its output pins
#ifndef ARTICY_FLOW_H
#define ARTICY_FLOW_H

#include "articy/script.h"

typedef struct {
    uint32_t step;
    const cJSON *wire; // What names the pin: a connection, a Jump's properties or NULL.
    double y;
    uint32_t order;
    bool closes_loop; // Of silent steps, with no fork among them.
} ArticyEdge;

typedef struct {
    const char *id;
    ArticyObject *object;
    const char *condition, *commands; // May be NULL.
    bool fallback;
    bool has_record, record;
    bool is_visit; // Passing it is passing the object.
    bool is_line;
    bool is_fork;    // Its edges are choices. Otherwise their conditions pick one.
    const char *pin; // The Id of the pin whose wires are its edges, or NULL.
    uint32_t first_edge, edge_count;

    // From articy_analyse_flow().
    bool has_source;   // Some edge leads here.
    bool reaches_line; // Or is one.
    uint32_t copies;   // The first of the counters to copy here, or HS_NONE.
} ArticyStep;

typedef struct {
    const ArticyObject *object;
    uint32_t next;
} ArticyCopy;

typedef struct {
    ArticyProject *project;
    HS_ARRAY(ArticyStep) steps;
    HS_ARRAY(ArticyEdge) edges;
    HS_ARRAY(ArticyCopy) copies;
    HsNames pins;
    HS_ARRAY(uint32_t) pin_steps;
} ArticyFlow;

bool articy_build_flow(ArticyFlow *flow);
void articy_free_flow(ArticyFlow *flow);

static inline ArticyEdge *articy_edge(const ArticyFlow *flow, const ArticyStep *step, uint32_t i)
{
    return &flow->edges.at[step->first_edge + i];
}

#endif
