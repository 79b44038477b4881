#define _GNU_SOURCE // NOLINT: for splice and F_SETPIPE_SZ, where the system has them

#include "support/relay.h"

#include <fcntl.h>
#include <unistd.h>

enum { WORTH_A_PIPE = 256 << 10 };

static void close_ends(void *context) {
  Relay *const relay = context;
  for (size_t i = 0; i < COUNT_OF(relay->ends) && relay->ends[i] >= 0; i++)
    close(relay->ends[i]);
  relay->ends[0] = relay->ends[1] = -1;
}

#if defined(F_SETPIPE_SZ) && defined(SPLICE_F_MOVE)

// A wider pipe lets the writer run further ahead.
static void widen(int fd) { fcntl(fd, F_SETPIPE_SZ, WIDE_PIPE); }

static void make_ends(Relay *relay) {
  if (!pipe2(relay->ends, O_CLOEXEC))
    widen(relay->ends[1]);
}

static ssize_t move_pages(const Relay *relay) {
  return splice(relay->source, NULL, relay->ends[1], NULL, WIDE_PIPE, 0);
}

#else

static void widen(int fd) { (void)fd; }
static void make_ends(Relay *relay) { (void)relay; }

static ssize_t move_pages(const Relay *relay) {
  (void)relay;
  return -1;
}

#endif

void relay_open(Relay *relay, int source, bool is_pipe) {
  *relay = (Relay){.source = source, .ends = {-1, -1}, .until = is_pipe ? WORTH_A_PIPE : 0};
  cleanup_push(&relay->cleanup, close_ends, relay);
  if (is_pipe)
    widen(source);
}

void relay_close(Relay *relay) { cleanup_pop(&relay->cleanup); }

ssize_t relay_read(Relay *relay, void *to, size_t room) {
  if (relay->ends[0] >= 0 && !relay->held) {
    const ssize_t moved = move_pages(relay);
    if (moved > 0)
      relay->held = (size_t)moved;
    else
      close_ends(relay); // a plain read will tell why
  }
  const ssize_t count = read(relay->held ? relay->ends[0] : relay->source, to, room);
  const size_t size = count > 0 ? (size_t)count : 0;
  if (relay->held)
    relay->held -= size;
  if (relay->until && !(relay->until -= min_u64(size, relay->until)))
    make_ends(relay);
  return count;
}
