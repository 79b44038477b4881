// Turning a finding's site into the place that a diagnostic shows.
#ifndef IRK_API_PLACE_H
#define IRK_API_PLACE_H

#include "api/api.h"

// A diagnostic in the handle's `answer`. In text it spans `size` bytes, or for 0 the token at the site.
irk_diagnostic *diagnostic_at(irk_module *handle, Site site, size_t size, irk_severity severity,
                              const char *message);
struct Excerpter *reading_excerpter(Reading *reading);

#endif
