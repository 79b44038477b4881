// on: x86_64; levels: late
// After it is resumed on another thread, a coroutine sees that thread's variable.
#include <coroutine>
#include <cstdio>
#include <pthread.h>
thread_local int slots[4];
volatile int place = 2;
struct task {
  struct promise_type {
    task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};
task count(int i) {
  slots[i] += 5;
  co_await std::suspend_always{};
  std::printf("%d\n", slots[i] += 1);
}
int main() {
  pthread_t thread;
  auto resume = [](void *p) -> void * { return std::coroutine_handle<>::from_address(p).resume(), nullptr; };
  pthread_create(&thread, nullptr, resume, count(place).handle.address());
  pthread_join(thread, nullptr);
  return slots[2] != 5;
}
