openapi: 3.0.3
info:
  title: Bookshop API
  version: "1.0.0"
paths:
  /books:
    get:
      operationId: listBooks
      responses:
        "200":
          description: Every book on sale.
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/Book"
              examples:
                all:
                  value:
                    - { id: 1, title: Middlemarch, author: George Eliot }
                    - { id: 2, title: Germinal, author: Emile Zola }
    post:
      operationId: addBook
      security:
        - bearer: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewBook"
            examples:
              emma:
                value: { title: Emma, author: Jane Austen }
              untitled:
                value: { title: "", author: Jane Austen }
      responses:
        "201":
          description: The book was added.
          headers:
            Location:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Book"
              examples:
                emma:
                  value: { id: 3, title: Emma, author: Jane Austen }
        "400":
          description: The title or the author is missing.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
              examples:
                untitled:
                  value: { title: A book needs a title and an author, status: 400 }
        "401":
          description: The caller is not signed in.
        "403":
          description: The caller is not on the staff.
  /books/{id}:
    get:
      operationId: getBook
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: integer
          examples:
            middlemarch:
              value: 1
            unknown:
              value: 999
      responses:
        "200":
          description: The book.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Book"
              examples:
                middlemarch:
                  value: { id: 1, title: Middlemarch, author: George Eliot }
        "404":
          $ref: "#/components/responses/BookNotFound"
  /books/{id}/stock:
    get:
      operationId: getStock
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: integer
          examples:
            unknown:
              value: 999
      responses:
        "200":
          description: How many copies the warehouse has.
          content:
            application/json:
              schema:
                type: object
                required: [copies]
                properties:
                  copies:
                    type: integer
        "404":
          $ref: "#/components/responses/BookNotFound"
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
  responses:
    BookNotFound:
      description: No book has that id.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            unknown:
              value: { title: Book not found, status: 404 }
  schemas:
    Book:
      type: object
      required: [id, title, author]
      properties:
        id:
          type: integer
        title:
          type: string
        author:
          type: string
    NewBook:
      type: object
      required: [title, author]
      properties:
        title:
          type: string
          minLength: 1
        author:
          type: string
          minLength: 1
    Problem:
      type: object
      required: [title, status]
      properties:
        title:
          type: string
        status:
          type: integer
