; LLVM 18 takes this for an unknown function, and so lets the lengths differ.
define <4 x i8> @f(<2 x i8> %v) {
  %r = call <4 x i8> @llvm.scmp.v4i8.v2i8(<2 x i8> %v, <2 x i8> %v)
  ret <4 x i8> %r
}
declare <4 x i8> @llvm.scmp.v4i8.v2i8(<2 x i8>, <2 x i8>)
@opaque = global ptr null
