module disk
