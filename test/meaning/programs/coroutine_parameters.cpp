// on: x86_64 aarch64; levels: late
// Parameters are moved into the frame, and an exception passes out of the coroutine through its destructors.
#include <coroutine>
#include <cstdio>
#include <string>
struct noisy {
  int id;
  noisy(int id) : id(id) {}
  noisy(noisy &&other) : id(other.id + 10) {}
  ~noisy() { std::printf("~%d ", id); }
};
struct pair { long a, b; pair(long a) : a(a), b(a * 2) {} };
struct task {
  struct promise_type {
    promise_type(noisy &, pair &p, std::string &) { std::printf("%ld ", p.b); }
    task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<> handle;
};
task run(noisy n, pair p, std::string text) {
  noisy local(n.id + 100);
  co_await std::suspend_always{};
  std::printf("%s %ld ", text.c_str(), p.a);
  throw 7;
}
int main() {
  task t = run(1, 4, "longer than a short string can be");
  try { t.handle.resume(); } catch (int e) { std::printf("caught %d ", e); }
  t.handle.destroy();
  std::puts("");
}
