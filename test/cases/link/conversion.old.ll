target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%S = type { i8, i128 }

@old = global %S { i8 1, i128 2 }
@pointer = global %S* @old
