#include "articy/nodes.h"

#include "articy/texts.h"

uint32_t articy_add_node(ArticyNodes *nodes, ArticyNode node)
{
    return articy_have(nodes->project, HS_PUSH(NULL, nodes->list, node)) ? nodes->list.count - 1
                                                                         : HS_NONE;
}

void articy_add_link(ArticyNodes *nodes, uint32_t from, uint32_t to)
{
    if (from != HS_NONE && articy_have(nodes->project, HS_PUSH(NULL, nodes->links, to))) {
        ArticyNode *node = &nodes->list.at[from];
        node->link_count++;
        node->first_link = nodes->links.count - node->link_count;
    }
}

static uint32_t plain_node(ArticyNodes *nodes, uint32_t step)
{
    ArticyForms *forms = &nodes->forms[step];
    if (forms->plain == HS_NONE) {
        forms->plain =
            articy_add_node(nodes, (ArticyNode){.id = articy_step(nodes, step)->id, .step = step});
        articy_have(nodes->project, HS_PUSH(NULL, nodes->waiting, step));
    }
    return forms->plain;
}

uint32_t articy_spoken_node(ArticyNodes *nodes, uint32_t step)
{
    nodes->forms[step].spoken = true;
    return plain_node(nodes, step);
}

uint32_t articy_add_lead_in(ArticyNodes *nodes, ArticyNode node)
{
    node.is_option = node.role == ARTICY_OPTION;
    uint32_t added = articy_add_node(nodes, node);
    articy_add_link(nodes, added, articy_spoken_node(nodes, node.step));
    return added;
}

uint32_t articy_add_offered(ArticyNodes *nodes, uint32_t step)
{
    if (articy_step(nodes, step)->is_line) {
        plain_node(nodes, step);
    }
    nodes->forms[step].offered = articy_add_node(nodes, (ArticyNode){.step = step});
    return nodes->forms[step].offered;
}

ArticyText articy_menu_text(ArticyProject *project, const ArticyObject *line)
{
    ArticyText text = articy_text_of(project, line, "MenuText");
    text = text.text[0] != '\0' ? text : articy_text_of(project, line, "Text");
    return text.text[0] != '\0' ? text : (ArticyText){.text = "..."};
}

void articy_free_nodes(ArticyNodes *nodes)
{
    hs_free(NULL, nodes->list.at);
    hs_free(NULL, nodes->links.at);
    hs_free(NULL, nodes->entries.at);
    hs_free(NULL, nodes->waiting.at);
    hs_free(NULL, nodes->forms);
}
