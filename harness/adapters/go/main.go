// The tokenizer of Go's x/net/html, for `nomhtml-diff check --against-command`.
package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"strings"

	"golang.org/x/net/html"
)

type object = map[string]any

// It hands on a doctype unparsed, and every attribute of a name. A Go map is written in sorted order.
var introduction = object{
	"name": "x/net/html",
	"gaps": []string{"doctype-parts", "instructions", "duplicate-attributes", "attribute-order", "no-scripting"},
}

func event(token html.Token) object {
	switch token.Type {
	case html.StartTagToken, html.SelfClosingTagToken:
		attributes := object{}
		for index := len(token.Attr) - 1; index >= 0; index-- {
			attributes[token.Attr[index].Key] = token.Attr[index].Val
		}
		closes := token.Type == html.SelfClosingTagToken
		return object{"type": "start_tag", "name": token.Data, "attrs": attributes, "self_closing": closes}
	case html.EndTagToken:
		return object{"type": "end_tag", "name": token.Data}
	case html.CommentToken:
		return object{"type": "comment", "data": token.Data}
	case html.DoctypeToken:
		return object{"type": "doctype"}
	}
	return object{"type": "text", "data": token.Data}
}

func tokenize(chunks []string) []object {
	var readers []io.Reader
	for _, chunk := range chunks {
		readers = append(readers, strings.NewReader(chunk))
	}
	events := []object{}
	for tokenizer := html.NewTokenizer(io.MultiReader(readers...)); tokenizer.Next() != html.ErrorToken; {
		events = append(events, event(tokenizer.Token()))
	}
	return events
}

func main() {
	input, output := json.NewDecoder(bufio.NewReader(os.Stdin)), json.NewEncoder(os.Stdout)
	for {
		var request struct {
			Chunks []string
			Hello  bool
		}
		if input.Decode(&request) != nil {
			return
		}
		var answer any = introduction
		if !request.Hello {
			answer = tokenize(request.Chunks)
		}
		if output.Encode(answer) != nil {
			return
		}
	}
}
