; Intrinsics on vectors that an older release gets one lane at a time.
define <2 x i64> @f(<2 x double> %x, <2 x i1> %mask) {
  %woven = call <4 x double> @llvm.vector.interleave2.v4f64(<2 x double> %x, <2 x double> %x)
  %halves = call { <2 x double>, <2 x double> } @llvm.vector.deinterleave2.v4f64(<4 x double> %woven)
  %largest = call double @llvm.vector.reduce.fmaximum.v2f64(<2 x double> %x)
  %first = call i32 @llvm.experimental.cttz.elts.i32.v2i1(<2 x i1> %mask, i1 false)
  %last = call double @llvm.experimental.vector.extract.last.active.v2f64(<2 x double> %x, <2 x i1> %mask, double 0.0)
  %both = call { <2 x double>, <2 x double> } @llvm.sincos.v2f64(<2 x double> %x)
  %angle = call <2 x double> @llvm.atan.v2f64(<2 x double> %x)
  %rounded = call <2 x i64> @llvm.lrint.v2i64.v2f64(<2 x double> %angle)
  ret <2 x i64> %rounded
}
