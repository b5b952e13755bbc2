// chapter.h: one character's part of the report: the graph, and a row for each node.
#ifndef HS_REPORT_CHAPTER_H
#define HS_REPORT_CHAPTER_H

#include "qa/report/page.h"

void hs_page_chapter(HsPage *page, const HsProgram *config);

#endif
