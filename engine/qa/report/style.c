// style.c: the report's style sheet, which also does its filtering and zooming.
#include "qa/report/page.h"

static const char *const rules[] = {
    ":root{--ink:#1f252d;--soft:#626b78;--rule:#e3dfd6;--paper:#faf8f3;--link:#1d5a96;",
    "--good:#1d7a46;--bad:#c0262d;--unsure:#9a6200;",
    "--serif:Charter,Georgia,'DejaVu Serif',serif;",
    "--mono:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace}",
    "*{box-sizing:border-box}",
    "body{margin:0;background:var(--paper);color:var(--ink);",
    "font:15px/1.5 system-ui,'Segoe UI',Helvetica,Arial,sans-serif}",
    "a{color:var(--link);text-decoration:none}a:hover{text-decoration:underline}",
    "code,.id,.place,.next,.route,.uses{font:12.5px/1.55 var(--mono)}",
    "main{margin-left:236px;padding:36px 44px;max-width:1500px;overflow-wrap:break-word}",
    "section{margin:40px 0;scroll-margin-top:20px}header{scroll-margin-top:40px}",
    "h1{font:700 38px/1.15 var(--serif);margin:0}",
    "h2{font:700 23px/1.3 var(--serif);margin:0 0 6px}",
    "h2 small{font-weight:400;font-style:italic;color:var(--soft);margin-left:8px}",
    "h3{font-size:16px;margin:0}",
    ".over,nav p,th{font-size:11px;font-weight:600;letter-spacing:.09em;text-transform:uppercase}",
    ".over{margin:0 0 4px}.over,.hint,.place,th,footer,summary{color:var(--soft)}",
    ".hint{margin:0 0 12px}h2+.cards,h2+table{margin-top:12px}",

    "nav{position:fixed;inset:0 auto 0 0;width:236px;overflow-y:auto;padding:22px 12px;",
    "background:#1f2833;font-size:14px;scrollbar-color:#46525f transparent}",
    "nav a,nav label{display:flex;gap:8px;align-items:center;padding:3px 12px;border-radius:6px;",
    "color:#d3dae3;overflow-wrap:anywhere;cursor:pointer}",
    "nav a:hover,nav label:hover{background:#303c4a;text-decoration:none}",
    "nav .home{font:700 19px/1.3 var(--serif);color:#f3c969;margin-bottom:12px}",
    "nav p{color:#8b99aa;margin:18px 12px 4px}nav input{margin:0;accent-color:#f3c969}",
    "nav b{margin-left:auto;font-size:12px;font-weight:400;color:#8b99aa;flex:none}",
    "nav b.bad{background:var(--bad);color:#fff;padding:0 7px;border-radius:9px;font-weight:600}",

    ".good{--tone:var(--good);--wash:#e6f3e9}.bad{--tone:var(--bad);--wash:#fbe9e7}",
    ".unsure{--tone:var(--unsure);--wash:#fcf1d8}",
    ".verdict{margin:20px 0 14px;padding:16px 22px;border-radius:10px;background:var(--wash)}",
    ".verdict h2{color:var(--tone)}.verdict p,.verdict ul{margin:2px 0}",
    ".mark{padding:1px 8px;border-radius:9px;background:var(--wash);color:var(--tone);",
    "font:600 12px/1.5 system-ui,sans-serif;white-space:nowrap}",
    ".figures{display:flex;flex-wrap:wrap;gap:14px}",
    ".figures p,.card,.graph,table:has(tr){background:#fff;border:1px solid var(--rule);",
    "border-radius:10px}",
    ".figures p{flex:1 1 130px;margin:0;padding:12px 18px;color:var(--soft);font-size:13px}",
    ".figures b{display:block;font-size:27px;line-height:1.3;color:var(--ink);white-space:nowrap}",
    ".figures small{font-size:15px;font-weight:400;color:var(--soft)}",
    ".cards{display:grid;grid-template-columns:repeat(auto-fit,minmax(200px,1fr));gap:14px}",
    "#faults .cards{grid-template-columns:repeat(auto-fit,minmax(320px,1fr))}",
    ".card{padding:14px 16px;min-width:0}.card p{margin:6px 0;font-size:14px}",
    ".card h3 .id{font-size:14px;font-weight:700}",
    "blockquote{margin:8px 0;font:italic 15px/1.45 var(--serif)}",
    ".route{margin:6px 0 0;padding:8px 12px;max-height:178px;overflow:auto;border-radius:6px;",
    "background:#f3f0e9;-webkit-user-select:all;user-select:all}",
    // Routes begin alike and differ at the end, so a card shows the end.
    ".card{display:flex;flex-direction:column}",
    ".card .route{display:flex;flex-direction:column-reverse;margin-top:auto}",

    "table{width:100%;border-spacing:0;font-size:14px}",
    "td,th{padding:6px 14px;text-align:left;vertical-align:baseline}th{padding-top:11px}",
    "tr+tr td{border-top:1px solid #efece5}",
    ".number,.end{text-align:right;font-variant-numeric:tabular-nums}.total{font-weight:700}",
    ".pair{display:flex;flex-wrap:wrap;gap:14px;align-items:flex-start}",
    ".pair table{width:auto;flex:1 1 auto}.pair td{padding-block:3px}",
    ".bar{display:inline-block;width:84px;height:7px;margin-right:6px;border-radius:4px;",
    "background:#eae5da;overflow:hidden}",
    ".bar i{display:block;height:100%;background:#d9a227}.bar.full i{background:#4ba372}",
    ".who{padding:1px 7px;border-radius:5px;font:600 12px/1.5 system-ui,sans-serif;",
    "background:hsl(var(--hue) 90% 93%);color:hsl(var(--hue) 55% 27%)}",
    ".who.grey{background:#ececec;color:#444}",
    ".key{width:17%}.way{width:24%}.uses{width:37%}",
    ".uses a,.uses span{display:inline-block;margin-right:8px}.uses span{color:var(--soft)}",
    ".said{font:15px/1.5 var(--serif);white-space:pre-line}.said b{color:#17407a;font-weight:400}",
    ".node p{margin:1px 0}.next{color:var(--soft)}.next a{margin-right:5px}",
    ".note0,.note1,.note2{color:#8a4b00}.note3{color:#6639ba}.note4{color:#0b6158}",
    ".note5{font-weight:700}",
    "summary{cursor:pointer;font-size:13px}",
    ".node{scroll-margin:30vh}.node:target{background:#fff6d9}",
    ".node:target details::details-content{content-visibility:visible}",
    "body:has(#only-wrong:checked) .chapter:not(:target,:has(.wrong,:target)),",
    "body:has(#only-untested:checked) .chapter:not(:target,:has(.unseen,:target)),",
    "body:has(#only-wrong:checked) tr.node:not(.wrong,:target),",
    "body:has(#only-untested:checked) tr.node:not(.unseen,:target){display:none}",

    ".zoom{margin:0 6px 0 0;vertical-align:middle}.zoom+label,.tip{font-size:13px}",
    ".tip{margin-left:18px;color:var(--soft)}",
    ".graph{margin:6px 0 14px;max-height:82vh;overflow:auto}",
    ".graph svg{display:block;margin:auto;width:clamp(var(--width)*.8,100%,var(--width))}",
    ".zoom:checked~.graph svg{max-width:100%;max-height:81vh}",
    ".graph .node{scroll-margin:25vh 25vw}.graph a:hover{text-decoration:none}",
    ".graph .node:target{filter:drop-shadow(0 0 7px #f0b400)}",

    "@media (max-width:860px){nav{position:static;width:auto;max-height:45vh}",
    "main{margin:0;padding:18px}section{overflow-x:auto}}",
    "@media print{nav,.zoom,.zoom+label,.tip{display:none}main{margin:0}",
    ".graph,.route{max-height:none}.graph svg{max-width:100%}}",
};

void hs_page_style(HsPage *page)
{
    hs_buffer_put(page->out, "<style>\n");
    for (size_t i = 0; i < HS_COUNT(rules); i++) {
        hs_buffer_format(page->out, "%s\n", rules[i]);
    }
    hs_buffer_put(page->out, "</style>\n");
}
