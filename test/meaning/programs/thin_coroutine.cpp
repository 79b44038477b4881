// on: x86_64; levels: thin
// A coroutine is not yet split in an object for ThinLTO, and the other file imports it.
#include <coroutine>
#include <cstdio>
long drive(long);
struct span { long first, count; };
struct numbers {
  struct promise_type {
    long value;
    numbers get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(long v) { return value = v, std::suspend_always{}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};
numbers from(span s) { while (s.count--) co_yield s.first++; }
long total(long n) {
  long sum = 0;
  auto handle = from({n, 4}).handle;
  for (handle.resume(); !handle.done(); handle.resume()) sum += handle.promise().value;
  handle.destroy();
  return sum;
}
int main() { return std::printf("%ld\n", drive(3)) != 3; }
