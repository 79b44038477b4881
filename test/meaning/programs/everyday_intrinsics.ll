; on: x86_64
; What LLVM 7 to 11 lack, on every pair of bytes. As the top half of a float, those include NaNs and infinities.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@hash = global i64 0
@count = global i7 0
@format = constant [5 x i8] c"%lx\0A\00"

define void @mix(i64 %value) {
  %old = load i64, ptr @hash
  %spread = mul i64 %old, 1099511628211
  %new = add i64 %spread, %value
  store i64 %new, ptr @hash
  ret void
}

define void @try(i32 %pair) {
  %high = lshr i32 %pair, 8
  %a = trunc i32 %high to i8
  %b = trunc i32 %pair to i8
  %a7 = trunc i8 %a to i7
  ; LLVM 13 and 14 go wrong on a count of odd width unless its spare bits happen to be clear.
  %low = trunc i8 %b to i7
  store volatile i7 %low, ptr @count
  %b7 = load volatile i7, ptr @count
  %count = and i8 %b, 7
  %lane = insertelement <3 x i8> splat (i8 75), i8 %a, i32 0
  %lanes = insertelement <3 x i8> %lane, i8 %b, i32 2
  %bits = shl i32 %pair, 16
  %x = bitcast i32 %bits to float
  %negated = fneg float %x
  %v1 = call i8 @llvm.smax(i8 %a, i8 %b)
  %w1 = zext i8 %v1 to i64
  call void @mix(i64 %w1)
  %v2 = call i8 @llvm.smin(i8 %a, i8 %b)
  %w2 = zext i8 %v2 to i64
  call void @mix(i64 %w2)
  %v3 = call i8 @llvm.umax(i8 %a, i8 %b)
  %w3 = zext i8 %v3 to i64
  call void @mix(i64 %w3)
  %v4 = call i8 @llvm.umin(i8 %a, i8 %b)
  %w4 = zext i8 %v4 to i64
  call void @mix(i64 %w4)
  %v5 = call i8 @llvm.sadd.sat(i8 %a, i8 %b)
  %w5 = zext i8 %v5 to i64
  call void @mix(i64 %w5)
  %v6 = call i8 @llvm.ssub.sat(i8 %a, i8 %b)
  %w6 = zext i8 %v6 to i64
  call void @mix(i64 %w6)
  %v7 = call i8 @llvm.uadd.sat(i8 %a, i8 %b)
  %w7 = zext i8 %v7 to i64
  call void @mix(i64 %w7)
  %v8 = call i8 @llvm.usub.sat(i8 %a, i8 %b)
  %w8 = zext i8 %v8 to i64
  call void @mix(i64 %w8)
  %v9 = call i8 @llvm.abs(i8 %a, i1 false)
  %w9 = zext i8 %v9 to i64
  call void @mix(i64 %w9)
  %v10 = call i8 @llvm.sshl.sat(i8 %a, i8 %count)
  %w10 = zext i8 %v10 to i64
  call void @mix(i64 %w10)
  %v11 = call i8 @llvm.ushl.sat(i8 %a, i8 %count)
  %w11 = zext i8 %v11 to i64
  call void @mix(i64 %w11)
  %v12 = call i8 @llvm.fshl(i8 %a, i8 -91, i8 %b)
  %w12 = zext i8 %v12 to i64
  call void @mix(i64 %w12)
  %v13 = call i7 @llvm.fshl(i7 %a7, i7 37, i7 %b7)
  %w13 = zext i7 %v13 to i64
  call void @mix(i64 %w13)
  %v14 = call i8 @llvm.fshr(i8 %a, i8 -91, i8 %b)
  %w14 = zext i8 %v14 to i64
  call void @mix(i64 %w14)
  %v15 = call i7 @llvm.fshr(i7 %a7, i7 37, i7 %b7)
  %w15 = zext i7 %v15 to i64
  call void @mix(i64 %w15)
  %v16 = call i8 @llvm.vector.reduce.add(<3 x i8> %lanes)
  %w16 = zext i8 %v16 to i64
  call void @mix(i64 %w16)
  %v17 = call i8 @llvm.vector.reduce.mul(<3 x i8> %lanes)
  %w17 = zext i8 %v17 to i64
  call void @mix(i64 %w17)
  %v18 = call i8 @llvm.vector.reduce.and(<3 x i8> %lanes)
  %w18 = zext i8 %v18 to i64
  call void @mix(i64 %w18)
  %v19 = call i8 @llvm.vector.reduce.or(<3 x i8> %lanes)
  %w19 = zext i8 %v19 to i64
  call void @mix(i64 %w19)
  %v20 = call i8 @llvm.vector.reduce.xor(<3 x i8> %lanes)
  %w20 = zext i8 %v20 to i64
  call void @mix(i64 %w20)
  %v21 = call i8 @llvm.vector.reduce.smax(<3 x i8> %lanes)
  %w21 = zext i8 %v21 to i64
  call void @mix(i64 %w21)
  %v22 = call i8 @llvm.vector.reduce.smin(<3 x i8> %lanes)
  %w22 = zext i8 %v22 to i64
  call void @mix(i64 %w22)
  %v23 = call i8 @llvm.vector.reduce.umax(<3 x i8> %lanes)
  %w23 = zext i8 %v23 to i64
  call void @mix(i64 %w23)
  %v24 = call i8 @llvm.vector.reduce.umin(<3 x i8> %lanes)
  %w24 = zext i8 %v24 to i64
  call void @mix(i64 %w24)
  %v25 = call i8 @llvm.fptosi.sat.i8.f32(float %x)
  %w25 = zext i8 %v25 to i64
  call void @mix(i64 %w25)
  %v26 = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  %w26 = zext i32 %v26 to i64
  call void @mix(i64 %w26)
  %v27 = call i64 @llvm.fptosi.sat.i64.f32(float %x)
  call void @mix(i64 %v27)
  %v28 = call i8 @llvm.fptoui.sat.i8.f32(float %x)
  %w28 = zext i8 %v28 to i64
  call void @mix(i64 %w28)
  %v29 = call i32 @llvm.fptoui.sat.i32.f32(float %x)
  %w29 = zext i32 %v29 to i64
  call void @mix(i64 %w29)
  %v30 = call i64 @llvm.fptoui.sat.i64.f32(float %x)
  call void @mix(i64 %v30)
  %v31 = bitcast float %negated to i32
  %w31 = zext i32 %v31 to i64
  call void @mix(i64 %w31)
  %v32 = freeze i7 %a7
  %w32 = zext i7 %v32 to i64
  call void @mix(i64 %w32)
  ret void
}

define i32 @main() {
entry:
  br label %loop
loop:
  %pair = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @try(i32 %pair)
  %next = add i32 %pair, 1
  %done = icmp eq i32 %next, 65536
  br i1 %done, label %print, label %loop
print:
  %hash = load i64, ptr @hash
  call i32 (ptr, ...) @printf(ptr @format, i64 %hash)
  ret i32 0
}

declare i32 @printf(ptr, ...)
