// Separate worlds share nothing. .ci/run runs this under ThreadSanitizer.
#include "stage.h"

#include <pthread.h>

enum { CONFIGS = 20 };

typedef struct {
    const char *configs[CONFIGS];
    HsBuffer log; // Every error and save. cmocka's checks are for the main thread only.
} Job;

static void *play_configs(void *user)
{
    Job *job = user;
    for (uint64_t i = 0; i < CONFIGS; i++) {
        HearsayWorld *own = hearsay_create(&(HearsayOptions){.seed = i});
        hearsay_load(own, &(HearsaySource){.text = "{\"a\": 1.5e999}", .name = "bad"}, NULL);
        hs_buffer_put(&job->log, hearsay_error(own));
        hearsay_load(own, &(HearsaySource){.text = job->configs[i], .name = "npc"}, NULL);
        hearsay_attach(own, "npc", "npc");
        hearsay_set_translation(own, &(HearsaySource){.text = "msgid \"a\" msgstr \"b\""});
        uint64_t seed = i;
        for (int beat = 0; beat < 100 && random_move(own, hearsay_next(own), &seed); beat++) {
        }
        const char *save = NULL;
        if (hearsay_save(own, "[1.5]", &save) == HEARSAY_OK &&
            hearsay_restore(own, &(HearsaySource){.text = save}, NULL) == HEARSAY_OK) {
            hs_buffer_put(&job->log, save);
        }
        hearsay_destroy(own);
    }
    return NULL;
}

static void two_worlds_in_two_threads_play_as_one_does_alone(void **state)
{
    (void)state;
    Job jobs[3] = {0};
    for (uint64_t i = 0; i < CONFIGS; i++) {
        jobs[0].configs[i] = jobs[1].configs[i] = jobs[2].configs[i] = random_config(i);
    }
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, play_configs, &jobs[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    play_configs(&jobs[2]);
    assert_contains(jobs[2].log.text, "\"npc/entry\"");
    for (int i = 0; i < 3; i++) {
        assert_string_equal(jobs[i].log.text, jobs[2].log.text);
        hs_buffer_free(&jobs[i].log);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_worlds_in_two_threads_play_as_one_does_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
