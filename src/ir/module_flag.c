#include "ir/module_flag.h"

const FlagUpgrade flag_upgrades[] = {
    {"PIC Level", false, BEHAVIOUR_ERROR, BEHAVIOUR_MAX, UNTIL(15)},
    {"PIC Level", false, BEHAVIOUR_ERROR, BEHAVIOUR_MIN, SINCE(16)},
    {"PIC Level", false, BEHAVIOUR_MAX, BEHAVIOUR_MIN, SINCE(16)},
    {"PIE Level", false, BEHAVIOUR_ERROR, BEHAVIOUR_MAX, ALL_RELEASES},
    {"branch-target-enforcement", false, BEHAVIOUR_ERROR, BEHAVIOUR_MIN, SINCE(15)},
    {"sign-return-address", true, BEHAVIOUR_ERROR, BEHAVIOUR_MIN, SINCE(15)},
    {.releases = NO_RELEASE},
};
