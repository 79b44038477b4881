; Expressions that later releases lack, and whose values are known. LLVM 14 folds each to the same value.
@g = global i8 0

@half = global half fneg (half 0xH3C00)
@wide = global x86_fp80 fneg (x86_fp80 0xK4000C000000000000001)
@pair = global ppc_fp128 fneg (ppc_fp128 0xM3FF00000000000000000000000000001)
@null = global i1 icmp eq (i8* @g, i8* null)
@cast = global i1 icmp ne (i32* null, i32* bitcast (i8* @g to i32*))
@any = global float fneg (float undef)
