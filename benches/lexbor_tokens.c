/* Runs lexbor's tokenizer alone, with modes by name. lexbor.py compiles and loads it.
 *
 * selectolax ships lexbor's functions but not its headers, so the little that is needed is declared
 * here. lexbor.py checks the declarations on a sample before it times anything. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct tokenizer;

struct token {
    const void *unread[7];
    size_t null_count;
    uintptr_t tag_id;
    int type;
};

typedef struct token *on_token(struct tokenizer *, struct token *, void *);

struct tokenizer *lxb_html_tokenizer_create(void);
unsigned lxb_html_tokenizer_init(struct tokenizer *);
unsigned lxb_html_tokenizer_begin(struct tokenizer *);
unsigned lxb_html_tokenizer_chunk(struct tokenizer *, const char *, size_t);
unsigned lxb_html_tokenizer_end(struct tokenizer *);
struct tokenizer *lxb_html_tokenizer_destroy(struct tokenizer *);
void lxb_html_tokenizer_callback_token_done_set_noi(struct tokenizer *, on_token *, void *);
void lxb_html_tokenizer_set_state_by_tag(struct tokenizer *, bool scripting, uintptr_t, uintptr_t);

enum { END_TAG = 1, HTML_NAMESPACE = 2 };

struct count {
    /* Lower ids stand for text, comments and the like. */
    uintptr_t first_element;
    long start_tags;
};

static struct token *see(struct tokenizer *tokenizer, struct token *token, void *context) {
    struct count *count = context;
    if (token->tag_id >= count->first_element && !(token->type & END_TAG)) {
        count->start_tags++;
        lxb_html_tokenizer_set_state_by_tag(tokenizer, false, token->tag_id, HTML_NAMESPACE);
    }
    return token;
}

/* The number of start tags in a page, or -1 if lexbor fails. */
long count_start_tags(const char *page, size_t length, uintptr_t first_element) {
    struct count count = {first_element, 0};
    struct tokenizer *tokenizer = lxb_html_tokenizer_create();
    unsigned status = lxb_html_tokenizer_init(tokenizer);
    if (status == 0) {
        lxb_html_tokenizer_callback_token_done_set_noi(tokenizer, see, &count);
        status = lxb_html_tokenizer_begin(tokenizer) ||
                 lxb_html_tokenizer_chunk(tokenizer, page, length) ||
                 lxb_html_tokenizer_end(tokenizer);
    }
    lxb_html_tokenizer_destroy(tokenizer);
    return status == 0 ? count.start_tags : -1;
}
