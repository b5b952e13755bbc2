// tables.h: the report's tables of the whole story: the cast, the flags and the check's problems.
#ifndef HS_REPORT_TABLES_H
#define HS_REPORT_TABLES_H

#include "qa/report/page.h"

void hs_page_cast(HsPage *page);
void hs_page_flags(HsPage *page);
void hs_page_problems(HsPage *page);

#endif
