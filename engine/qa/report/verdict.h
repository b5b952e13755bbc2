// verdict.h: the top of the report: what was proven, the faults and the endings.
//
// Only a complete search proves anything. Faults are real either way.
#ifndef HS_REPORT_VERDICT_H
#define HS_REPORT_VERDICT_H

#include "qa/report/page.h"

void hs_page_verdict(HsPage *page);

#endif
