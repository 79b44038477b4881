@wrapped = global i8 300
@hex = global [2 x i32] [i32 u0xFF, i32 s0xFF]
@wide = global i128 -170141183460469231731687303715884105728
@doubles = global [5 x double] [double 0.5, double 0.1, double 0.999, double -0.0, double 4.9e-324]
@floats = global [3 x float] [float 0x36A0000000000000, float 0x7FF4000000000000, float 1.5e3]
@small = global { half, bfloat } { half 1.5, bfloat -2.0 }
@large = global { x86_fp80, fp128, ppc_fp128 } { x86_fp80 0xK3FFF8000000000000001, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
