// on: x86_64; clang: -fstack-clash-protection
// A frame that would leap over the guard page of a stack must hit it.
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
enum { PAGE = 4096 };
static volatile int size = 5 * PAGE + 24;
static void caught(int number) { _exit(number != SIGSEGV); }
__attribute__((noinline)) static int touch(volatile char *at, int value) { return *at = value; }
__attribute__((noinline)) static int fits(int a, int b) {
  char fixed[3 * PAGE], sized[size];
  return touch(fixed, a) + touch(sized, b);
}
static void leaps(void) {
  char frame[40 * PAGE];
  touch(frame, 1);
  _exit(2);
}
int main(void) {
  printf("%d\n", fits(3, 4));
  fflush(stdout);
  static char spare[1 << 16];
  char *const memory = mmap(0, 64 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(memory + 48 * PAGE, PAGE, PROT_NONE);
  sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, 0);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = caught, .sa_flags = SA_ONSTACK}, 0);
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = (stack_t){.ss_sp = memory + 49 * PAGE, .ss_size = 15 * PAGE};
  makecontext(&context, leaps, 0);
  setcontext(&context);
  return 3;
}
