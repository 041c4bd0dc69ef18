/* Choosing a portrait's file, and a look at it. */
#pragma once

#include "inspector/field.h"

void ed_picture_control(EdField *field, EdSlot *slot);
