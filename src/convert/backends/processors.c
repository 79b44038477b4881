// Gives each function a processor and features that the target knows.
#include "convert/properties.h"

#include "convert/steps.h"
#include "support/pattern.h"

typedef struct Known {
  Platform platform;
  Releases releases;
  const char *name;
  const char *features;   // with commas between
  const char *substitute; // null for a feature
} Known;

static const Known names[] = {
#define PROCESSOR(machine, name, releases, substitute, features)                                             \
  {ON_##machine, releases, name, features, substitute},
#define FEATURE(machine, name, releases, features) {ON_##machine, releases, name, features, NULL},
#include "convert/backends/processors.def"
};

static const struct {
  Platform platform;
  const char *pattern;
} binding_features[] = {
#define BINDING_FEATURE(platform, pattern) {platform, pattern},
#define RENAMED_FEATURE(...)
#include "convert/backends/features.def"
};

static const struct Renaming {
  Platform platform;
  const char *older, *newer, *along_with;
} renamings[] = {
#define BINDING_FEATURE(...)
#define RENAMED_FEATURE(...) {__VA_ARGS__},
#include "convert/backends/features.def"
};

typedef struct Retargeting {
  Conversion *conversion;
  DenseMap processors; // StrId to an index into `names` plus one
  DenseMap features;   // likewise
  DenseMap done;       // AttrSetId to the new one plus one
  // For the function at hand. Of two mentions of a feature the later counts, so those that are only implied
  // go first.
  Str given;
  Buffer implied, stated;
} Retargeting;

// Null if every release knows the name, or none does.
static const Known *find(const Retargeting *job, const DenseMap *places, Str name) {
  const uint32_t place = dense_get(places, module_find_string(job->conversion->module, name));
  return place ? &names[place - 1] : NULL;
}

static bool target_has_feature(const Retargeting *job, Str name) {
  const Known *const known = find(job, &job->features, name);
  return !known || target_in(job->conversion, known->releases);
}

static void append(Buffer *list, Str sign, Str name) {
  put_text(list, list->size && name.size ? "," : "");
  put_str(list, sign);
  put_str(list, name);
}

// Empty if the target has the feature under no other name.
static Str other_name(const Retargeting *job, Str name) {
  for (const struct Renaming *row = renamings; row < renamings + COUNT_OF(renamings); row++) {
    const bool is_newer = str_is(name, row->newer);
    const Str other = str_of(is_newer ? row->older : row->newer);
    if (is_for(job->conversion, row->platform) && (is_newer || str_is(name, row->older)) &&
        target_has_feature(job, other) &&
        (!*row->along_with || feature_sign(job->given, str_of(row->along_with)) == '+'))
      return other;
  }
  const bool is_ratified = str_consume(&name, STR("experimental-")) && find(job, &job->features, name);
  return is_ratified && target_has_feature(job, name) ? name : STR("");
}

static Fate fate_of_feature(const Retargeting *job, Str name) {
  for (size_t i = 0; i < COUNT_OF(binding_features); i++) {
    if (is_for(job->conversion, binding_features[i].platform) &&
        pattern_is(binding_features[i].pattern, name))
      return FATE_BINDING;
  }
  return FATE_HINT;
}

static void imply(Retargeting *job, const char *features) {
  for (Str rest = str_of(features); rest.size;) {
    const Str name = str_split(&rest, ',');
    if (feature_sign(job->given, name) || feature_sign(buffer_str(&job->implied), name))
      continue;
    if (target_has_feature(job, name))
      append(&job->implied, STR("+"), name);
    else
      imply(job, find(job, &job->features, name)->features);
  }
}

static void convert_feature(Retargeting *job, Str feature) {
  const Str sign = {feature.data, feature.size != 0};
  const Str name = str_after(feature, sign.size);
  const Known *const known = find(job, &job->features, name);
  if (!known || !back_end_lacks(job->conversion, known->releases)) {
    append(&job->stated, STR(""), feature);
    return;
  }
  const Str other = other_name(job, name);
  if (other.size && (str_is(sign, "+") || !feature_sign(job->given, other))) {
    append(&job->stated, sign, other);
  } else if (str_is(sign, "+")) {
    convert_lose(job->conversion,
                 (Loss){fate_of_feature(job, name), known->releases, "the feature", name, STR("")});
    imply(job, known->features);
  }
}

// Only the processor that the code is for passes on its features, and not the one that it is tuned for.
static AttrSetId convert_processor(Retargeting *job, AttrSetId id, Str key, bool is_tuning) {
  Conversion *const conversion = job->conversion;
  Str name = string_in(conversion, id, key);
  const Known *known = find(job, &job->processors, name);
  if (!known || !back_end_lacks(conversion, known->releases))
    return id;
  const bool is_binding = is_for(conversion, ON_AMDGPU) && !is_tuning;
  convert_lose(conversion, (Loss){is_binding ? FATE_BINDING : FATE_HINT, known->releases, "the processor",
                                  name, STR("")});
  for (; known && !target_in(conversion, known->releases); known = find(job, &job->processors, name)) {
    imply(job, is_tuning ? "" : known->features);
    name = str_of(known->substitute);
  }
  return name.size ? with_string(conversion, id, key, name) : without_string(conversion, id, key);
}

static bool turns_on_avx512(Str list) {
  while (list.size) {
    if (pattern_is("+avx{512,10}*", str_split(&list, ',')))
      return true;
  }
  return false;
}

static AttrSetId retarget(Retargeting *job, AttrSetId id) {
  Conversion *const conversion = job->conversion;
  job->given = string_in(conversion, id, FEATURES);
  job->implied.size = job->stated.size = 0;
  findings_spend(conversion->findings, job->given.size);
  id = convert_processor(job, id, STR("target-cpu"), false);
  id = convert_processor(job, id, STR("tune-cpu"), true);
  for (Str rest = job->given; rest.size;)
    convert_feature(job, str_split(&rest, ','));
  Buffer *const list = &job->implied;
  append(list, STR(""), buffer_str(&job->stated));
  if (is_for(conversion, ON_X86) && back_end_enters(conversion, WITH_EVEX512) &&
      turns_on_avx512(buffer_str(list)) && !feature_sign(buffer_str(list), STR("evex512")))
    append(list, STR("+"), STR("evex512"));
  // Before it was a feature, it was an attribute.
  if (is_for(conversion, ON_SYSTEMZ) && feature_sign(job->given, STR("backchain")) == '+' &&
      !target_has_feature(job, STR("backchain")))
    id = with_string(conversion, id, STR("backchain"), STR(""));
  if (str_equal(buffer_str(list), job->given))
    return id;
  return list->size ? with_string(conversion, id, FEATURES, buffer_str(list))
                    : without_string(conversion, id, FEATURES);
}

static AttrSetId retarget_function(Conversion *conversion, Global *function, AttrSetId attrs, void *context) {
  (void)function;
  Retargeting *const job = context;
  if (!dense_get(&job->done, attrs))
    *dense_slot(conversion->arena, &job->done, attrs) = retarget(job, attrs) + 1U;
  return (AttrSetId)(dense_get(&job->done, attrs) - 1);
}

void convert_processors(Conversion *conversion) {
  Arena *const arena = conversion->arena;
  Retargeting job = {.conversion = conversion, .implied.arena = arena, .stated.arena = arena};
  for (uint32_t i = 0; i < COUNT_OF(names); i++) {
    if (is_for(conversion, names[i].platform))
      *dense_slot(arena, names[i].substitute ? &job.processors : &job.features,
                  module_intern(conversion->module, str_of(names[i].name))) = i + 1;
  }
  convert_each_function(conversion, retarget_function, &job);
}
