#include "driver/spelling.h"

// Converting to a release that has only typed pointers gives those anyway.
Pointers wanted_pointers(const Driver *driver) {
  const Release target = (Release)driver->options.target_release;
  if (has_flag(driver, IRK_WITH_TYPED_POINTERS) && (!target || releases_have(WITH_OPAQUE_POINTERS, target)))
    return POINTERS_TYPED;
  return has_flag(driver, IRK_WITH_OPAQUE_POINTERS) ? POINTERS_OPAQUE : POINTERS_ANY;
}

void check_wanted_pointers(Reading *reading) {
  if (reading->module.wanted_pointers != POINTERS_TYPED || !reading->module.opaque_pointers)
    return;
  report(&reading->findings, RULE_INEXPRESSIBLE, ALL_RELEASES, site_at(POS_NONE),
         "the module has opaque pointers, but typed ones were asked for");
  report_note(&reading->findings, site_at(POS_NONE), "converting with --llvm=%u gives it typed ones",
              releases_newest(EXCEPT(WITH_OPAQUE_POINTERS)));
}

Release target_release(const Driver *driver) {
  if (driver->options.target_release)
    return (Release)driver->options.target_release;
  Releases fitting = SINCE(driver->reading.module.release);
  fitting &= has_flag(driver, IRK_WITH_OPAQUE_POINTERS) ? WITH_OPAQUE_POINTERS : ALL_RELEASES;
  fitting &= has_flag(driver, IRK_WITH_DEBUG_RECORDS) ? WITH_DEBUG_RECORDS : ALL_RELEASES;
  return releases_oldest(fitting);
}
