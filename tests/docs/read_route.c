// Reads a route without taking its steps, since a sample in the manual may belong to no story.
#include "cli/arguments.h"
#include "cli/console.h"
#include "replay/route.h"

int main(int argc, char **argv)
{
    HsProblems problems = {0};
    HsRoute route = {0};
    HsRouteStatus status = HS_ROUTE_ERROR;
    if (argc == 2 && hs_route_open(&route, argv[1], &problems)) {
        HsStep step;
        do {
            status = hs_route_next(&route, &step, &problems);
        } while (status == HS_ROUTE_STEP);
    }
    hs_flush_problems(&problems);
    hs_route_close(&route);
    return status == HS_ROUTE_END ? HS_EXIT_OK : HS_EXIT_UNUSABLE;
}
