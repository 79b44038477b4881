#include "verify/verify.h"

void verify_intrinsic_names(const Module *module, Findings *findings) { (void)module, (void)findings; }
