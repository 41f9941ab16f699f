// Runs an effect's own main function, and then does what the style and the clips ask of every sprite.
#undef main

void SPRITE_WHOLE_MAIN() {
    sprite_uv = sprite_uv_of_pixel();
    sprite_color = sprite_first_color + sprite_color_change;
    sprite_main();
    sprite_end();
}
