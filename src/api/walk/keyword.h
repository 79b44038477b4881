// The public numbers of keywords.
#ifndef IRK_API_WALK_KEYWORD_H
#define IRK_API_WALK_KEYWORD_H

#include "lang/keyword.h"

// They are the model's, but one higher where the model has a use for 0, which must mean none.
#define PUBLIC_KEYWORD(group, value)                                                                         \
  ((value) + ((group) == GROUP_LINKAGE || (group) == GROUP_RMW || (group) == GROUP_FCMP))

#endif
