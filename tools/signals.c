#include "signals.h"

#include "harmless.h"
#include "streams.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static Temporary temporaries[WORKER_LIMIT];
static char truncation_message[LONGEST_PATH];

static void remove_temporaries(void) {
  for (size_t i = 0; i < WORKER_LIMIT; i++) {
    if (temporaries[i].exists)
      unlink(temporaries[i].path);
  }
}

// The handler stays in place until the files are gone, since a second signal may reach another thread.
static void end_by_signal(int signal_number) {
  remove_temporaries();
  signal(signal_number, SIG_DFL);
  raise(signal_number);
}

static void catch_signals(void) {
  static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT,   SIGPIPE, SIGALRM, SIGTERM, SIGUSR1,
                              SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF, SIGBUS,  SIGSEGV, SIGABRT};
  const struct sigaction action = {.sa_handler = end_by_signal};
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
    struct sigaction before;
    if (!sigaction(fatal[i], &action, &before) && before.sa_handler != SIG_DFL)
      sigaction(fatal[i], &before, NULL);
  }
  signal(SIGXFSZ, SIG_IGN); // so that it is an error like a full disk
}

Temporary *temporary_of(uint32_t worker) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, catch_signals);
  return &temporaries[worker];
}

static void handle_bus_error(int signal_number, siginfo_t *info, void *context) {
  (void)context;
  static atomic_flag is_reported = ATOMIC_FLAG_INIT;
  if (info->si_code != BUS_ADRERR && info->si_code != BUS_OBJERR) {
    end_by_signal(signal_number);
    return;
  }
  while (atomic_flag_test_and_set(&is_reported))
    pause();
  remove_temporaries();
  write_all(STDERR_FILENO, truncation_message, strlen(truncation_message));
  _exit(STATUS_TROUBLE);
}

void catch_truncation(const Command *command, const char *path) {
  FILE *const message = fmemopen(truncation_message, sizeof truncation_message - 1, "w");
  if (!message)
    usage_error(command, "out of memory");
  fprintf(message, "%s: error: cannot read %s", command->tool->name, path ? "'" : "an input");
  print_harmlessly(message, path ? path : "");
  fprintf(message, "%s: it became shorter while it was being read\n", path ? "'" : "");
  fclose(message);
  sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = handle_bus_error, .sa_flags = SA_SIGINFO}, NULL);
}
