// on: x86_64 aarch64; levels: late; not on: x86_64:14 aarch64:14
// Two coroutines hand over to each other a million times, which takes tail calls.
// LLVM 14 crashes on this even when its own clang has compiled it.
#include <coroutine>
#include <cstdio>
struct task {
  struct promise_type {
    task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};
template <bool never_throws> struct hand_to {
  std::coroutine_handle<> &other;
  bool await_ready() noexcept { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<>) noexcept(never_throws) { return other; }
  void await_resume() noexcept {}
};
long turns;
template <bool never_throws> task play(std::coroutine_handle<> &other) {
  while (++turns < 2000000) co_await hand_to<never_throws>{other};
}
int main() {
  std::coroutine_handle<> first, second;
  first = play<true>(second).handle;
  second = play<false>(first).handle;
  first.resume();
  std::printf("%ld\n", turns);
}
