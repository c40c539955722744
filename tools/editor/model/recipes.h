/* Ready-made edits of a sound, and the parameters that they declare. */
#ifndef EDITOR_MODEL_RECIPES_H
#define EDITOR_MODEL_RECIPES_H

#include "model/model.h"

/* The name and the values to offer for a recipe that declares a parameter. */
char *ed_recipe_name(const ed_model *model, ed_recipe_kind kind);
char *ed_recipe_values(const ed_model *model, ed_recipe_kind kind, const char *name);

/* Why it cannot be followed, or null. */
char *ed_recipe_complaint(const ed_model *model, const ed_recipe *recipe);

void ed_recipes_act(ed_model *model, const ed_action *action);

/* Whether the user names a parameter for it, and whether that must be one that the profile lacks. */
bool ed_recipe_has_parameter(ed_recipe_kind kind);
bool ed_recipe_needs_new_parameter(ed_recipe_kind kind);

#endif
