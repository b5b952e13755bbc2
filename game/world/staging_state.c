#include "game/world/staging_state.h"

#include "game/world/figure.h"

void staging_free(Staging *staging)
{
    for (size_t i = 0; i < HS_DIRECTION_WORDS; i++) {
        hs_buffer_free(&staging->words[i]);
    }
    hs_buffer_free(&staging->music);
}

void staging_write(const Staging *staging, HsBuffer *out)
{
    const Focus *focus = &staging->scene->focus;
    hs_buffer_format(out, "{\"hushed\": %s, ", staging->hushed ? "true" : "false");
    if (focus->is_set) {
        HsMapPoint at =
            focus->figure != NULL ? figure_feet(staging->stage, focus->figure) : focus->point;
        hs_buffer_format(out, "\"camera\": {\"x\": %.0f, \"y\": %.0f, \"close\": %s}, ", at.x, at.y,
                         focus->is_close ? "true" : "false");
    }
    hs_buffer_put(out, "\"figures\": ");
    figures_write(staging->stage, out);
    hs_buffer_char(out, '}');
}

void staging_read(Staging *staging, const cJSON *object)
{
    const cJSON *camera = hs_json_get(object, "camera");
    HsMapPoint point;
    if (read_point(camera, &point)) {
        staging->scene->focus = (Focus){
            .is_set = true, .point = point, .is_close = cJSON_IsTrue(hs_json_get(camera, "close"))};
    }
    staging->hushed = cJSON_IsTrue(hs_json_get(object, "hushed"));
    figures_read(staging->stage, hs_json_get(object, "figures"));
}
