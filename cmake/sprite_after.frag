// Runs an effect's own main function, and then does what the style and the clips ask of every sprite.
#undef main

void SPRITE_WHOLE_MAIN() {
    sprite_uv = sprite_uv_of_pixel();
    sprite_color = sprite_first_color + sprite_color_change;
    sprite_main();
    vec4 color = drawq_color;
    drawq_color.rgb = max(color.rgb, min(color.rgb + sprite_finish.rgb * color.a, color.a));
    drawq_color.a = color.a * sprite_finish.a;
    if (!sprite_keeps_pixel()) discard;
}
