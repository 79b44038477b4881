# Small modules that stand for something huge, by the name in `kind`.
function repeat(text, count,    i) { for (i = 0; i < count; i++) printf "%s", text }

# %a0 to %aN, each twice the size of the one before.
function doubling(leaf, count,    i) {
  print "%a0 = type [1 x " leaf "]"
  for (i = 0; i < count; i++) print "%a" i + 1 " = type [1 x { %a" i ", %a" i " }]"
}

BEGIN {
  if (kind == "type" || kind == "types") {
    for (name = "s"; length(name) < 2000; ) name = name name
    print "%" name " = type { i8 }"
    doubling("%" name, kind == "type" ? 20 : 4)
    for (i = 0; i < (kind == "type" ? 1 : 9000); i++) print "@" i " = external global %a" (kind == "type" ? 20 : 4)
  } else if (kind == "mangling") {
    doubling("i8", 20)
    print "declare %a20 @llvm.ssa.copy(%a20)"
  } else if (kind == "splats") {
    print "define void @f() {"
    repeat("freeze <1000000 x i8> splat (i8 1)\n", 100)
    print "ret void }"
  } else if (kind == "ranges") {
    print "define void @f(ptr %p) {"
    repeat("load i32, ptr %p, !range !0\n", 4000)
    printf "ret void }\n!0 = !{i32 0, i32 0"
    repeat(", i8 1, i8 2", 2000)
    print "}"
  } else if (kind == "shares") {
    # No one function is past the limit, nor half of them.
    for (f = 0; f < 16; f++) {
      print "define void @" f "(ptr %p) {"
      repeat("load i32, ptr %p, !range !0\n", 250)
      print "ret void }"
    }
    repeat("; long enough for threads\n", 6000)
    printf "!0 = !{i32 0, i32 0"
    repeat(", i8 1, i8 2", 2000)
    print "}"
  } else if (kind == "lanes") {
    print "declare <1024 x i8> @llvm.vector.interleave2.v1024i8(<512 x i8>, <512 x i8>)"
    for (i = 0; i < 600; i++)
      print "define void @" i "(<512 x i8> %v) { %r = call <1024 x i8> @llvm.vector.interleave2.v1024i8(<512 x i8> %v, <512 x i8> %v) ret void }"
  } else if (kind == "numbers") {
    for (i = 1; i <= 200; i++) print "@" i - 1 " = global i8000000 -" i
  } else if (kind == "layout") {
    printf "target datalayout = \"e"
    repeat("-i64:64", 1025)
    print "\""
  }
}
