/* libFuzzer's way in, which scripts/fuzz runs: fuzzer TARGET CORPUS_FOLDER [libFuzzer's flags]. */
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

#include "fuzz/fuzz.h"

/* In CPU time, so that a busy machine cannot make an input look like a hang. */
enum {
    SECONDS_AN_INPUT = 20
};

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static const fuzz_target *target;
static void *target_state;

static void give_up(int number)
{
    (void)number;
    abort();
}

/* At the limit of `ulimit -t`, asks libFuzzer to print its figures and end. */
static void finish(int number)
{
    (void)number;
    raise(SIGUSR1);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    char **words = *argv;
    target = *argc >= 3 ? fuzz_find(words[1]) : NULL;
    if (!target) {
        fputs("usage: fuzzer TARGET CORPUS_FOLDER|INPUT [FLAGS]\n", stderr);
        exit(SW_EXIT_USAGE);
    }
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    test_begin(NULL);
    fuzz_seeds seeds = {0};
    target_state = target->open(&seeds);
    for (int i = 0; i < seeds.count && sw_file_stat(words[2]).is_folder; i++) {
        fuzz_write(sw_arena_format(test_arena(), "%s/seed-%d", words[2], i), seeds.items[i]);
    }
    signal(SIGPROF, give_up);
    signal(SIGXCPU, finish);
    words[1] = words[0];
    ++*argv;
    --*argc;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {SECONDS_AN_INPUT}}, NULL);
    fuzz_feed(target, target_state, data, size);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    sw_random random = sw_random_seed(seed);
    return size > 0 && sw_random_chance(&random, target->textual ? 0.85f : 0.3f)
               ? fuzz_mutate(target, &random, (sw_bytes){data, size}, capacity)
               : LLVMFuzzerMutate(data, size, capacity);
}
