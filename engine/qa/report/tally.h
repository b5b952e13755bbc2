// tally.h: marks each node with what the explorer and the testers found, and adds them up.
#ifndef HS_REPORT_TALLY_H
#define HS_REPORT_TALLY_H

#include "qa/report/page.h"

// Fills in the page's `chapters`, `order` and `total`. False if memory ran out.
bool hs_page_tally(HsPage *page);

#endif
