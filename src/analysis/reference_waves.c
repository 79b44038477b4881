// Most places are of no interest to a visitor, or hold something that is known. Threads deal with those, and
// list the others, which are then visited in order. What the visitor learns from one wave of globals is known
// in the next.
#include "analysis/reference_waves.h"

#include "support/threads/crew.h"

enum { BATCH = 32 }; // globals

typedef enum PlaceKind { PLACE_TYPE, PLACE_VALUES, PLACE_ATTRIBUTES } PlaceKind;

typedef struct Place {
  void *at;
  uint32_t count; // of values
  PlaceKind kind;
  Site site;
} Place;

// What one thread has listed in this wave.
typedef struct Listing {
  Arena *arena;
  Site site;
  ARRAY(Place) places;
} Listing;

typedef struct Batch {
  Listing *listing;
  uint32_t first;
  uint32_t end;
} Batch;

typedef struct Wave {
  const ReferenceWalk *walk;
  GlobalWalker *walker;
  GlobalIdArray order;
  uint32_t first; // batch
  Batch *batches;
} Wave;

static void list_place(Listing *listing, PlaceKind kind, void *at, uint32_t count) {
  ARRAY_PUSH(listing->arena, &listing->places, (Place){at, count, kind, listing->site});
}

static void list_type(void *listing, TypeId *type) { list_place(listing, PLACE_TYPE, type, 1); }
static void list_attributes(void *listing, AttrListId *list) {
  list_place(listing, PLACE_ATTRIBUTES, list, 1);
}
static void list_values(void *listing, ValueId *values, uint32_t count) {
  list_place(listing, PLACE_VALUES, values, count);
}

static void list_batch(void *context, Worker *worker, uint32_t item) {
  const Wave *const wave = context;
  if (!worker->state)
    worker->state = arena_copy(&worker->arena, &(Listing){.arena = &worker->arena}, sizeof(Listing));
  Listing *const listing = worker->state;
  ReferenceWalk walk = *wave->walk;
  walk.type = walk.type ? list_type : NULL;
  walk.values = walk.values ? list_values : NULL;
  walk.attributes = walk.attributes ? list_attributes : NULL;
  walk.context = listing;
  walk.site = &listing->site;
  const uint32_t first = listing->places.count;
  const uint32_t start = (wave->first + item) * BATCH;
  for (uint32_t i = start; i < min_u32(start + BATCH, wave->order.count); i++)
    wave->walker(&walk, wave->order.items[i]);
  wave->batches[item] = (Batch){listing, first, listing->places.count};
}

static void visit_batch(const ReferenceWalk *walk, const Batch *batch) {
  for (uint32_t i = batch->first; i < batch->end; i++) {
    const Place *const place = &batch->listing->places.items[i];
    if (walk->site)
      *walk->site = place->site;
    switch (place->kind) {
    case PLACE_TYPE: walk->type(walk->context, place->at); break;
    case PLACE_VALUES: walk->values(walk->context, place->at, place->count); break;
    case PLACE_ATTRIBUTES: walk->attributes(walk->context, place->at); break;
    }
  }
  batch->listing->places.count = 0; // its items stay until the next wave
}

void walk_in_waves(const ReferenceWalk *walk, GlobalWalker *walker) {
  enum { WAVE = 8 }; // batches for each thread
  const GlobalIdArray order = walk->module->order;
  Team *const team = walk->module->team;
  if (team_size(team) < 2 || walk->string) {
    for (uint32_t i = 0; i < order.count; i++)
      walker(walk, order.items[i]);
    return;
  }
  Batch batches[WAVE * TEAM_LIMIT];
  Wave wave = {walk, walker, order, 0, batches};
  Crew crew;
  crew_open(&crew, team);
  for (uint32_t left = (order.count + BATCH - 1) / BATCH, count = 0; left;
       left -= count, wave.first += count) {
    count = min_u32(left, WAVE * crew.size);
    crew_run(&crew, count, list_batch, &wave);
    for (uint32_t i = 0; i < count; i++)
      visit_batch(walk, &batches[i]);
  }
  crew_close(&crew);
}
