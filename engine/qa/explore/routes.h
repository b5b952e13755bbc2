// routes.h: turns the traces of findings into routes. Each is shortened, written out, and played
// as `hearsay play --route` would play it.
#ifndef HS_EXPLORE_ROUTES_H
#define HS_EXPLORE_ROUTES_H

#include "qa/explore/explorer.h"

// Makes the world a new game that the explorer drives, or an ordinary new game again.
void hs_borrow_world(HsExplorer *explorer, bool borrows);

// Both need an ordinary world. A finding whose route fails is undecided instead.
void hs_write_routes(HsExplorer *explorer);
bool hs_write_route_to(HsExplorer *explorer, HsNodeRef node, HsSteps *route);
// `fault` is one of the result's. The steps last until the next route is asked for.
HsSteps hs_fault_route(const HsExploration *result, const HsFault *fault);

#endif
