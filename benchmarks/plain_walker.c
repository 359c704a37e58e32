// The baseline for the walker: one guest at a time, one xorshift and one table look-up a step.
#include <stdint.h>

// next[4 * state + draw] is the state after a step, or negative once the guest is out.
int64_t walk(const int32_t *next, int64_t guests) {
  uint64_t bits = 88172645463325252ULL;
  int64_t steps = 0;
  for (int64_t guest = 0; guest < guests; guest++) {
    for (int64_t state = guest & 1; state >= 0; steps++) {
      bits ^= bits << 13;
      bits ^= bits >> 7;
      bits ^= bits << 17;
      state = next[4 * state + (bits >> 62)];
    }
  }
  return steps;
}
