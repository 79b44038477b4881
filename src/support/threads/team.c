#include "support/threads/team.h"

// Enough for recursion to the nesting limit; some C libraries give threads far less by default.
enum { STACK_SIZE = 8 << 20 };

void team_init(Team *team) {
  *team = (Team){.size = 1};
  pthread_mutex_init(&team->mutex, NULL);
  pthread_cond_init(&team->called, NULL);
  pthread_cond_init(&team->finished, NULL);
}

void team_free(Team *team) {
  team_dismiss(team);
  pthread_cond_destroy(&team->finished);
  pthread_cond_destroy(&team->called);
  pthread_mutex_destroy(&team->mutex);
}

static void *help(void *context) {
  Team *const team = context;
  pthread_mutex_lock(&team->mutex);
  while (!team->is_dismissed) {
    if (team->joined >= team->wanted) {
      pthread_cond_wait(&team->called, &team->mutex);
      continue;
    }
    const uint32_t member = team->joined++;
    team->working++;
    pthread_mutex_unlock(&team->mutex);
    team->job(team->context, member);
    pthread_mutex_lock(&team->mutex);
    if (!--team->working)
      pthread_cond_signal(&team->finished);
  }
  pthread_mutex_unlock(&team->mutex);
  return NULL;
}

// A thread that the system refuses is no failure: the others do its share.
static void start_helpers(Team *team, uint32_t members) {
  pthread_attr_t attributes;
  if (team->helper_count + 1 >= members || pthread_attr_init(&attributes))
    return;
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  while (team->helper_count + 1 < members &&
         !pthread_create(&team->helpers[team->helper_count], &attributes, help, team))
    team->helper_count++;
  pthread_attr_destroy(&attributes);
}

void team_resize(Team *team, uint32_t size) {
  team->size = min_u32(max_u32(size, 1), TEAM_LIMIT);
  start_helpers(team, team->size);
}

void team_dismiss(Team *team) {
  if (!team->helper_count)
    return;
  pthread_mutex_lock(&team->mutex);
  team->is_dismissed = true;
  pthread_mutex_unlock(&team->mutex);
  pthread_cond_broadcast(&team->called);
  while (team->helper_count)
    pthread_join(team->helpers[--team->helper_count], NULL);
  team->is_dismissed = false;
}

// False if the team has a job already.
static bool call_helpers(Team *team, uint32_t wanted, TeamJob *job, void *context) {
  pthread_mutex_lock(&team->mutex);
  const bool is_free = !team->job;
  if (is_free) {
    team->job = job;
    team->context = context;
    team->joined = 1;
    team->wanted = wanted;
  }
  pthread_mutex_unlock(&team->mutex);
  if (is_free) {
    start_helpers(team, wanted);
    pthread_cond_broadcast(&team->called);
  }
  return is_free;
}

static void wait_for_helpers(Team *team) {
  pthread_mutex_lock(&team->mutex);
  team->wanted = 0;
  while (team->working)
    pthread_cond_wait(&team->finished, &team->mutex);
  team->job = NULL;
  pthread_mutex_unlock(&team->mutex);
}

void team_run(Team *team, uint32_t wanted, TeamJob *job, void *context) {
  wanted = min_u32(wanted, team_size(team));
  const bool has_called = wanted > 1 && call_helpers(team, wanted, job, context);
  job(context, 0);
  if (has_called)
    wait_for_helpers(team);
}
