#ifndef PARAM
#define PARAM
#endif
#ifndef STEP
#define STEP
#endif
struct pair { float a, b; };
__attribute__((device)) void keep(const pair *);
extern "C" __attribute__((global)) void kernel(float *out, int n, PARAM const pair p) {
  out[n] = p.a;
  STEP;
  out[n + 1] += p.b;
}
