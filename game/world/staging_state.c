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
    hs_buffer_format(out, "{\"hushed\": %s, \"figures\": ", staging->hushed ? "true" : "false");
    figures_write(staging->stage, out);
    hs_buffer_char(out, '}');
}

void staging_read(Staging *staging, const cJSON *object)
{
    staging->hushed = cJSON_IsTrue(hs_json_get(object, "hushed"));
    figures_read(staging->stage, hs_json_get(object, "figures"));
}
