(module
  (memory (export "memory") 1 1)

  ;; Whether every float of the vectors that start below $bytes is from $min to $max. A NaN is not.
  (func (export "allWithin") (param $bytes i32) (param $min f32) (param $max f32) (result i32)
    (local $at i32) (local $four v128) (local $within v128)
    (local.set $within (i32x4.splat (i32.const -1)))
    (loop $next
      (local.set $four (v128.load (local.get $at)))
      (local.set $within
        (v128.and
          (local.get $within)
          (v128.and
            (f32x4.ge (local.get $four) (f32x4.splat (local.get $min)))
            (f32x4.le (local.get $four) (f32x4.splat (local.get $max))))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $next (i32.lt_u (local.get $at) (local.get $bytes))))
    (i32x4.all_true (local.get $within))))
