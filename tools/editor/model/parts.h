/* What the model's files call in each other. Each `_act` function passes over the actions that are not its own. */
#ifndef EDITOR_MODEL_PARTS_H
#define EDITOR_MODEL_PARTS_H

#include "authoring/record.h"
#include "model/model.h"

/* model.c */
void ed_announce(ed_model *model, unsigned changes);
void ed_show_message(ed_model *model, const char *failure, const char *format, ...) G_GNUC_PRINTF(3, 4);
void ed_ask(ed_model *model, ed_question question, const char *detail);
void ed_content_changed(ed_model *model);         /* a draft or a file */
void ed_schedule_catch_up(ed_model *model);       /* journals, checks and prepares, once the user rests */
void ed_catch_up(ed_model *model);                /* or now */
json_t *ed_collect_drafts(const ed_model *model); /* the dirty ones, by path */

void ed_perform(ed_model *model, const ed_action *action); /* now, whatever is waiting */

/* waiting.c */
bool ed_hold_back(ed_model *model, const ed_action *action); /* keeps a copy, if it cannot be performed yet */
void ed_release_waiting(ed_model *model);
void ed_forget_waiting(ed_model *model);

/* session.c */
void ed_session_act(ed_model *model, const ed_action *action);
void ed_continue_intent(ed_model *model);
void ed_abandon_intent(ed_model *model);

/* catalog.c */
void ed_open_catalog(ed_model *model, const char *folder, bool create);
void ed_refresh_catalog(ed_model *model, const char *const *then_select);
/* Blocks. Its resources are in the documents' order. */
authoring_catalog *ed_read_catalog(const char *folder, GError **error);
void ed_merge_catalog(ed_model *model, const authoring_catalog *catalog, const char *const *then_select);
void ed_close_catalog(ed_model *model);
void ed_add_document(ed_model *model, ed_document *document);

/* reading.c */
void ed_read(ed_model *model, ed_document *document);

/* After a change that the editor made, which a draft takes up unless it has been given the like already. */
void ed_read_own_change(ed_model *model, ed_document *document, bool is_in_draft);

void ed_take_file(ed_model *model, ed_document *document, json_t *tree, const char *digest); /* that a job has read */
void ed_discard(ed_model *model, ed_document *document); /* goes back to what was read, as a step to undo */
void ed_drop_draft(ed_model *model, ed_document *document);
void ed_revert_selection(ed_model *model);

/* watch.c */
void ed_watch(ed_model *model, const char *path);
void ed_stop_watching(ed_model *model);

/* saving.c */
void ed_save(ed_model *model);
void ed_overwrite(ed_model *model, ed_document *document);

/* journal.c */
typedef struct ed_journal ed_journal;
ed_journal *ed_journal_open(const char *folder); /* blocks */
void ed_journal_close(ed_journal *journal);
void ed_write_journal(ed_model *model);
void ed_recover(ed_model *model);

/* checks.c */
void ed_check_current(ed_model *model);
void ed_survey(ed_model *model);
/* Validates `ids` (null: all) under `drafts`, and returns the problems in an array for each path. Blocks. */
GHashTable *ed_find_problems(ed_job *job, json_t *drafts, const char *const *ids, bool decode);

/* decoding.c */
void ed_decode_all(ed_model *model);

/* analysis.c */
void ed_analyse_shown(ed_model *model);
void ed_forget_audio(ed_document *source);

/* editing.c */
void ed_editing_act(ed_model *model, const ed_action *action);
/* An edit works on a copy with every default filled in, so that nothing that edits need know which fields are absent.
 * Committing takes the copy. All that one action commits is one step to undo, as is a whole gesture. */
json_t *ed_copy_for(const ed_model *model, ed_document *document, const char *gesture);
void ed_commit(ed_model *model, ed_document *document, json_t *whole, const char *gesture);

/* selection.c */
void ed_select(ed_model *model, const char *const *names);
void ed_show_section(ed_model *model, size_t index);
void ed_keep_section_in_range(ed_model *model);
GPtrArray *ed_edited_together(const ed_model *model); /* beside the current document */

/* spreading.c */
/* Does to the rest of the selection what has just been done to a field of the current document, which was `before`. */
void ed_spread_field(ed_model *model, const char *field, json_t *before, const char *gesture);
/* False unless the value renames a bus, a group, a parameter or some of its labels. */
bool ed_spread_name(ed_model *model, const char *field, json_t *name);
void ed_spread_ceiling(ed_model *model, const char *source, double gain); /* for all that play it */
void ed_spread_removal(ed_model *model, json_t *earlier_profile);         /* if the profile has just lost a bus */

/* cue_points.c */
/* Gives the items of a sound that was `before`, where they have gained a source, its cue points as markers. */
void ed_follow_cue_points(ed_model *model, const ed_document *sound, const json_t *before, const char *gesture);

/* comparing.c */
void ed_compare_selection(ed_model *model);

/* problems.c and wording.c */
void ed_apply_cure(ed_model *model, const ed_problem *problem);
void ed_reword(ed_problem *problem, const segue_files *files); /* blocks */

/* stems.c */
void ed_offer_stems(ed_model *model, const char *layers);

/* origins.c */
json_t *ed_read_origins(const char *folder); /* blocks, as does the next */
json_t *ed_new_origin(const char *path);
void ed_set_origins(ed_model *model, json_t *origins); /* takes them */
void ed_look_for_exports(ed_model *model);
void ed_forget_origins(ed_model *model);

/* rules.c and new_items.c: each changes a fresh copy of the current draft */
void ed_apply_set(const ed_model *model, json_t *draft, const char *field, json_t *value);
bool ed_is_used_name(const char *field); /* by other fields of its document */
bool ed_is_taken_name(const json_t *whole, const char *field, const char *name);
void ed_apply_rolloff(json_t *draft, const char *field); /* of any sound, once that field is set */
void ed_apply_append(const ed_model *model, json_t *draft, const char *list);
void ed_apply_put(const ed_model *model, json_t *draft, const char *field, const char *const *ids);

/* new_curves.c */
json_t *ed_new_curve(const ed_model *model);
json_t *ed_new_point(const json_t *points);
void ed_apply_new_entry(const ed_model *model, json_t *draft, const char *path);
void ed_apply_key(const ed_model *model, json_t *draft, const char *path, size_t place, const char *key);

void ed_apply_loop(const ed_model *model, json_t *draft, double begin, double end);

/* library.c, import.c and create.c */
void ed_library_act(ed_model *model, const ed_action *action);
void ed_package(ed_model *model, const char *out);
void ed_import(ed_model *model, const char *const *paths, bool over_selection);
void ed_reimport_from_origins(ed_model *model, bool all_changed);
void ed_locate(ed_model *model, const ed_document *missing, const char *path);
void ed_import_for(ed_model *model, const ed_bring *bring);
void ed_hand_over_imported(ed_model *model);
void ed_import_dialogue(ed_model *model, const char *const *paths, const char *language);
void ed_answer_import(ed_model *model, ed_question question, ed_answer answer);
void ed_create(ed_model *model, const ed_new_definition *wanted);
void ed_duplicate(ed_model *model, const char *id);

/* reorganising.c */
void ed_rename(ed_model *model, const char *new_name);
void ed_move(ed_model *model, const char *const *names, const char *folder);
void ed_remove_selection(ed_model *model);
void ed_supply_file(ed_model *model, const ed_document *definition, const char *path);

/* controls.c */
void ed_controls_act(ed_model *model, const ed_action *action);
void ed_controls_follow_layers(ed_model *model);

/* audition.c */
void ed_audition_act(ed_model *model, const ed_action *action);
void ed_audition_follow(ed_model *model); /* the selection */
void ed_audition_prepare(ed_model *model);
void ed_audition_prepare_now(ed_model *model); /* prepares without waiting for a rest, if anything is sounding */
void ed_audition_wake(ed_model *model);        /* or in any case */
void ed_audition_send(ed_model *model, const ed_command *command);
void ed_audition_close(ed_model *model);

/* marks.c */
void ed_marks_act(ed_model *model, const ed_action *action);

/* game.c */
void ed_run_game(ed_model *model);
void ed_stop_game(ed_model *model);

/* settings.c */
GKeyFile *ed_load_settings(void);
void ed_set_game_command(ed_model *model, const char *command);
void ed_remember_folder(ed_model *model);
char *ed_folder_key(const char *folder);
/* Replaces one of the user's own files, or with an empty tree deletes it. `finish` gets the failure, or null. */
void ed_write_user_tree(ed_model *model, const char *path, json_t *tree,
                        void (*finish)(ed_model *model, const char *failure));

#endif
